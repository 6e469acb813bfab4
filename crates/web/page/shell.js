// All that lies round the canvas: the cover and its messages, and files going in and out.

import * as store from "./store.js";

const LARGEST_FILE_MB = 100;
const [canvas, cover, progress, words, cause, rescue, reload, picker] =
  ["game", "cover", "progress", "words", "cause", "rescue", "reload", "picker"].map((id) => document.getElementById(id));

let stopped = false;
let unsaved = false;
let meet;
/** The program's listeners, once it has given them. */
const program = new Promise((resolve) => (meet = resolve));

export const listen = (file, news, refresh) => meet({ file, news, refresh });
export const tell = (words) => program.then(({ news }) => stopped || news(words));
export const refresh = () => program.then(({ refresh }) => stopped || refresh());

export function loading(share) {
  progress.value = share;
  if (!stopped) words.textContent = share < 1 ? `Loading: ${Math.floor(share * 100)}%` : "Starting";
}

export function show(screen, atRisk, game) {
  if (stopped) return;
  // Reloading leads back to this game, and not to the link that began it.
  history.replaceState({ game }, "", game ? address() : location.href);
  unsaved = atRisk;
  document.body.dataset.screen = screen;
  if (!cover.hidden) canvas.focus();
  cover.hidden = true;
}

export const seatLink = () => (location.hash.startsWith("#seat=") ? address() + location.hash : undefined);

export function sit(title, link) {
  document.title = title;
  if (link) history.replaceState(history.state, "", address() + new URL(link).hash);
  else if (seatLink()) history.replaceState(history.state, "", address());
}

/** Covers the game with a message. Only the first is shown, since the rest follow from it. */
export function stop(screen, message, detail = "") {
  if (stopped) return;
  stopped = true;
  document.body.dataset.screen = screen;
  words.textContent = message;
  cause.textContent = detail.slice(0, 600);
  progress.hidden = true;
  cover.hidden = reload.hidden = false;
}

export function crashed(detail) {
  // Going straight back might only meet the same fault.
  history.replaceState(null, "");
  const path = store.latestGame();
  rescue.hidden = !path;
  rescue.onclick = () => download(path.split("/").pop(), store.read(path));
  const kept = store.trouble() ? " Download your game first, since this browser has not saved it." : " Every order is saved: reload, and choose Continue.";
  stop("crashed", `The game has stopped because of a fault.${path ? kept : ""}`, detail);
}

export function download(name, bytes) {
  const link = Object.assign(document.createElement("a"), {
    download: name,
    href: URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" })),
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export const pick = () => picker.click();

export const address = () => location.origin + location.pathname;
export const isApple = () => /Mac|iPhone|iPad/.test(navigator.userAgent);

/** The older way is the only one on a plain http host. */
function copyBySelection(text) {
  const area = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  area.addEventListener("copy", (event) => event.stopPropagation());
  document.body.append(area);
  area.select();
  const done = document.execCommand("copy");
  area.remove();
  canvas.focus();
  return done;
}

export async function copy(text) {
  const done = (await navigator.clipboard?.writeText(text).then(() => true, () => false)) || copyBySelection(text);
  tell(done ? "Copied." : "This browser would not let the game copy it.");
  if (!done) prompt("This browser would not let the game copy it. You can, from here:", text);
}

export function checkSize(bytes) {
  if (bytes > LARGEST_FILE_MB * 2 ** 20) throw new Error(`it is larger than the limit of ${LARGEST_FILE_MB} MB`);
}

async function open(chosen) {
  const [names, contents] = [[], []];
  for (const each of chosen) {
    try {
      checkSize(each.size);
      contents.push(new Uint8Array(await each.arrayBuffer()));
      names.push(each.name);
    } catch (error) {
      return tell(`${each.name} cannot be opened: ${error.message}`);
    }
  }
  const { file } = await program;
  if (!stopped && names.length) file(names, contents);
  canvas.focus();
}

/** Keeps the canvas within what the graphics can hold, at whatever pixel ratio. */
export function keepWithin(pixels) {
  const fit = () => {
    const { style } = canvas.parentElement;
    style.maxWidth = style.maxHeight = `${Math.floor(pixels / devicePixelRatio)}px`;
  };
  fit();
  addEventListener("resize", fit);
}

// Where a pixel ratio is only emulated, as in a browser's own tools, the size in device pixels
// leaves it out. The canvas would then be blurred, and every touch would miss.
const devicePixels = Object.getOwnPropertyDescriptor(ResizeObserverEntry.prototype, "devicePixelContentBoxSize");
if (devicePixels) {
  Object.defineProperty(ResizeObserverEntry.prototype, "devicePixelContentBoxSize", {
    get() {
      const told = devicePixels.get.call(this);
      const [inlineSize, blockSize] = [this.contentRect.width, this.contentRect.height].map((side) => Math.round(side * devicePixelRatio));
      return Math.abs(told[0].inlineSize - inlineSize) <= 2 ? told : [{ inlineSize, blockSize }];
    },
  });
}

reload.onclick = () => location.reload();
picker.onchange = () => open([...picker.files]).then(() => (picker.value = ""));
addEventListener("hashchange", () => seatLink() && location.reload());
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  open([...event.dataTransfer.files]);
});
addEventListener("beforeunload", (event) => {
  if (!stopped && (unsaved || store.hasUnsaved())) event.preventDefault();
});
canvas.addEventListener("webglcontextlost", () => crashed("The browser took the graphics away."));
const fatal = (error) => error instanceof WebAssembly.RuntimeError && crashed(error.message);
addEventListener("error", (event) => fatal(event.error));
addEventListener("unhandledrejection", (event) => fatal(event.reason));

// The canvas would swallow every key. These stay the browser's, and so do copying and pasting.
addEventListener("keydown", (event) => {
  const command = (event.ctrlKey || event.metaKey) && /^[rlcxv]$/i.test(event.key);
  if (command || /^F(5|11|12)$/.test(event.key)) event.stopPropagation();
}, true);
