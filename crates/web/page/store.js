// The player's files. All are at hand in memory, and each change goes to IndexedDB at once.
//
// A game is stored under a new key every time, and its old key is deleted in the same transaction.
// So two tabs never write over each other: if both go on from one game, there are then two games.

const FILES = "files";

/** Each path with its `bytes`, when it `changed`, and the `keys` that it may be stored under. */
const files = new Map();
const held = new Set();
const unwritten = new Set();
let database, shell, problem;
let edits = 0;

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

const isGame = (path) => path.startsWith("games/");

function setProblem(error) {
  const before = problem;
  const why = error?.name === "QuotaExceededError" ? "The browser's storage is full" : "The browser refuses storage";
  problem = error && `${why}, so games are not being saved. Download a game to keep it.`;
  if (problem !== before) shell.tell(problem ?? "Games are being saved again.");
}

export async function open(owner) {
  shell = owner;
  try {
    const request = indexedDB.open("skedaddle", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(FILES);
    const silence = new Promise((_, reject) => setTimeout(reject, 20_000, new Error("no answer")));
    database = await Promise.race([result(request), silence]);
    await catchUp();
  } catch (error) {
    return setProblem(error);
  }
  const look = async () => !document.hidden && (await catchUp().catch(setProblem)) && shell.refresh();
  addEventListener("focus", look);
  document.addEventListener("visibilitychange", look);
}

/** Takes in what other tabs have stored, and says whether there was anything. */
async function catchUp() {
  const began = edits;
  const table = database.transaction(FILES).objectStore(FILES);
  const stored = await result(table.getAllKeys());
  const known = new Set([...files.values()].flatMap((file) => file.keys));
  const fresh = stored.filter((key) => !known.has(key));
  const rows = await Promise.all(fresh.map(async (key) => ({ key, ...(await result(table.get(key))) })));
  if (edits !== began) return false;
  edits += 1;

  const isGone = ([path, { keys }]) => !held.has(path) && !unwritten.has(path) && !keys.some((key) => stored.includes(key));
  const gone = [...files].filter(isGone);
  for (const [path] of gone) files.delete(path);
  for (const { key, path, bytes, changed } of rows.sort((a, b) => a.changed - b.changed)) {
    let free = path;
    for (let number = 2; files.has(free); number++) free = path.replace(/(-\d+)?(\.\w+)$/, `-${number}$2`);
    files.set(free, { bytes, changed, keys: [key] });
  }
  return gone.length + rows.length > 0;
}

function transact(change) {
  edits += 1;
  return new Promise((resolve, reject) => {
    const transaction = database.transaction(FILES, "readwrite");
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error ?? new Error("aborted"));
    change(transaction.objectStore(FILES));
    // Without this, it would wait for the page, which may be closing.
    transaction.commit();
  });
}

async function save(path) {
  const file = files.get(path);
  if (!file || !unwritten.delete(path)) return;
  const old = file.keys;
  const key = path.includes("/") ? crypto.getRandomValues(new Uint32Array(3)).join("-") : path;
  file.keys = [...old, key];
  try {
    await transact((table) => {
      for (const stale of old) table.delete(stale);
      table.put({ path, bytes: file.bytes, changed: file.changed }, key);
    });
    file.keys = file.keys.filter((other) => other === key || !old.includes(other));
    if (isGame(path) && !hasUnsavedGame()) setProblem(undefined);
  } catch (error) {
    unwritten.add(path);
    setProblem(error);
  }
}

/** Everything that is written in one frame is saved together. So is whatever failed before. */
const saveSoon = () => queueMicrotask(() => [...unwritten].forEach(save));

export function write(path, keep, added) {
  const file = files.get(path) ?? { keys: [] };
  const same = file.bytes?.length === keep + added.length && added.every((byte, at) => byte === file.bytes[keep + at]);
  if (same) return;
  const bytes = new Uint8Array(keep + added.length);
  if (keep) bytes.set(file.bytes.subarray(0, keep));
  bytes.set(added, keep);
  files.set(path, Object.assign(file, { bytes, changed: Date.now() }));
  unwritten.add(path);
  saveSoon();
}

export function remove(path) {
  const { keys = [] } = files.get(path) ?? {};
  files.delete(path);
  unwritten.delete(path);
  transact((table) => keys.forEach((key) => table.delete(key))).then(saveSoon, setProblem);
}

export const read = (path) => files.get(path)?.bytes;
export const paths = () => [...files.keys()];
export const hold = (path, isHeld) => (isHeld ? held.add(path) : held.delete(path));
export const trouble = () => problem;
export const hasUnsavedGame = () => [...unwritten].some(isGame);

/** The program has no time zones, so the time is moved to the player's own. */
export function changed(path) {
  const time = files.get(path).changed;
  return time - new Date(time).getTimezoneOffset() * 60_000;
}

/** The one being played, or else the last that was. */
export function latestGame() {
  return [...held][0] ?? paths().filter(isGame).sort((a, b) => files.get(b).changed - files.get(a).changed)[0];
}
