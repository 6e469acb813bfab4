// Loads the program and starts it.

import init, { run } from "./skedaddle.js";
import * as network from "./network.js";
import * as shell from "./shell.js";
import * as speaker from "./speaker.js";
import * as store from "./store.js";
import * as typing from "./typing.js";
import * as workers from "./workers.js";

// The program finds these by name: see crates/view/src/platform/web/host.rs.
Object.assign(globalThis, { network, shell, speaker, store, typing, workers });

/** The longest side that a canvas can have, in pixels. It is 0 without WebGL2. */
function largestCanvas() {
  const gl = document.createElement("canvas").getContext("webgl2");
  if (!gl) return 0;
  const sizes = [gl.MAX_TEXTURE_SIZE, gl.MAX_RENDERBUFFER_SIZE].map((name) => gl.getParameter(name));
  gl.getExtension("WEBGL_lose_context")?.loseContext();
  return Math.min(...sizes);
}

/** The program lies gzipped, since a plain file server would send it at four times the size. */
async function compile() {
  const response = await fetch(new URL("skedaddle.data", import.meta.url));
  if (!response.ok) throw new Error(`skedaddle.data: the server answered ${response.status}`);
  let loaded = 0;
  const counter = new TransformStream({
    transform(chunk, next) {
      shell.loading(Math.min(1, (loaded += chunk.length) / document.body.dataset.size));
      next.enqueue(chunk);
    },
  });
  // Some servers see that it is gzipped, and unpack it or have the browser do so.
  const [start, body] = response.body.pipeThrough(counter).tee();
  const reader = start.getReader();
  const { value: first } = await reader.read();
  reader.cancel();
  const code = first?.[0] === 0x1f ? body.pipeThrough(new DecompressionStream("gzip")) : body;
  return WebAssembly.compileStreaming(new Response(code, { headers: { "Content-Type": "application/wasm" } }));
}

/** The name and bytes of the file that the link names, if it names one that can be had. */
async function linkedFile(query) {
  const [, name] = [...query].find(([key]) => /^(record|scenario)$/i.test(key)) ?? [];
  if (!name) return [];
  try {
    const url = new URL(name, location.href);
    if (url.origin !== location.origin) throw new Error("it is not on this site");
    const response = await fetch(url, { mode: "same-origin", cache: "no-cache" });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    shell.checkSize(response.headers.get("Content-Length"));
    return [name, new Uint8Array(await response.arrayBuffer())];
  } catch (error) {
    shell.tell(`The link names ${name}, which cannot be opened: ${error.message}.`);
    return [];
  }
}

async function start() {
  const largest = largestCanvas();
  if (!largest) {
    return shell.stop(
      "unsupported",
      "The game needs WebGL2, which this browser lacks or has turned off. Turn on hardware acceleration in its settings, or try a recent Firefox, Chrome, Edge or Safari.",
    );
  }
  shell.keepWithin(largest);
  const query = new URLSearchParams(location.search);
  const [program, [name, bytes]] = await Promise.all([compile(), linkedFile(query), store.open(shell)]);
  await init({ module_or_path: program });
  workers.use(program, shell.crashed);
  run([...query.keys()], [...query.values()], name, bytes, history.state?.game);
}

start().catch((error) => {
  if (error instanceof WebAssembly.RuntimeError) shell.crashed(error.message);
  else shell.stop("failed", "The game could not be loaded.", error.message);
});
