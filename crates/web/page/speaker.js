// Plays the program's sounds. A browser allows none until the player has touched the page.

const sounds = new Map();
const gain = (decibels) => 10 ** (decibels / 20);
let context, mix, master, call;
let level = 0;

function wake() {
  if (!context) {
    context = new AudioContext();
    // As on the desktop, a compressor rides a battle's level, and a soft curve stops any clipping.
    mix = new DynamicsCompressorNode(context, { threshold: -12, ratio: 4, knee: 0 });
    const curve = Float32Array.from({ length: 257 }, (_, at) => (at - 128) / (128 + Math.abs(at - 128)) * 1.2);
    master = new GainNode(context, { gain: gain(level) });
    mix.connect(new WaveShaperNode(context, { curve })).connect(master).connect(context.destination);
  }
  context.resume();
}
for (const kind of ["pointerup", "keyup"]) addEventListener(kind, wake, true);

export const knows = (sound) => sounds.has(sound);
export const isCalling = () => Boolean(call);

export function learn(sound, samples, sampleRate) {
  const buffer = new AudioBuffer({ length: samples.length, sampleRate });
  buffer.getChannelData(0).set(samples);
  sounds.set(sound, buffer);
}

export function play(sound, pan, decibels, playbackRate, isCall) {
  if (context?.state !== "running") return;
  const source = new AudioBufferSourceNode(context, { buffer: sounds.get(sound), playbackRate });
  source.connect(new GainNode(context, { gain: gain(decibels) })).connect(new StereoPannerNode(context, { pan })).connect(mix);
  source.onended = () => call === source && (call = undefined);
  source.start();
  if (isCall) call = source;
}

export function setLevel(decibels) {
  level = decibels;
  master?.gain.setTargetAtTime(gain(level), context.currentTime, 0.01);
}

export function hush() {
  call?.stop();
  call = undefined;
}
