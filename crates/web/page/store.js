// The player's files. All are at hand in memory, and each change goes to IndexedDB at once.
//
// A game is stored under a new key every time, and its old key is deleted in the same transaction.
// So two tabs never write over each other: if both go on from one game, there are then two games.

const FILES = "files";

/** Each path with its `bytes`, when it `changed`, and the `keys` that it may be stored under. */
const files = new Map();
const held = new Set();
const unwritten = new Set();
/** By path: how many writes are on their way, and why the last one failed. */
const writing = new Map();
const failures = new Map();
let connection, shell, problem, hasAsked;
let edits = 0;

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

const isGame = (path) => path.startsWith("games/");

const why = (error) => (error?.name === "QuotaExceededError" ? "The browser's storage is full" : "The browser refuses storage");

function setProblem(error) {
  const before = problem;
  problem = error && `${why(error)}, so games are not being saved. Download a game to keep it.`;
  if (problem !== before) shell.tell(problem ?? "Games are being saved again.");
}

async function connect() {
  const request = indexedDB.open("skedaddle", 1);
  request.onupgradeneeded = () => request.result.createObjectStore(FILES);
  const silence = new Promise((_, reject) => setTimeout(reject, 20_000, new Error("no answer")));
  const database = await Promise.race([result(request), silence]);
  database.onversionchange = () => database.close();
  return database;
}

/** Begins a transaction. A browser may close a connection at any time, and then it is opened again. */
async function begin(mode, work, mayRetry = true) {
  const used = (connection ??= connect());
  let transaction;
  try {
    transaction = (await used).transaction(FILES, mode);
  } catch (error) {
    if (connection === used) connection = undefined;
    if (mayRetry) return begin(mode, work, false);
    throw error;
  }
  return work(transaction);
}

export async function open(owner) {
  shell = owner;
  await catchUp().catch(setProblem);
  const look = async () => !document.hidden && (await catchUp().catch(setProblem)) && shell.refresh();
  addEventListener("focus", look);
  document.addEventListener("visibilitychange", look);
}

/** Takes in what other tabs have stored, and says whether there was anything. */
async function catchUp() {
  const began = edits;
  const [stored, rows] = await begin("readonly", async (transaction) => {
    const table = transaction.objectStore(FILES);
    const stored = await result(table.getAllKeys());
    const known = new Set([...files.values()].flatMap((file) => file.keys));
    const fresh = stored.filter((key) => !known.has(key));
    return [stored, await Promise.all(fresh.map(async (key) => ({ key, ...(await result(table.get(key))) })))];
  });
  if (edits !== began) return false;
  edits += 1;

  const isGone = ([path, { keys }]) => !held.has(path) && !unwritten.has(path) && !isWriting(path) && !keys.some((key) => stored.includes(key));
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
  const work = (transaction) =>
    new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error ?? new Error("aborted"));
      try {
        change(transaction.objectStore(FILES));
      } catch (error) {
        // Or else the old copy would be deleted, with no new one in its place.
        transaction.abort();
        throw error;
      }
      // Without this, it would wait for the page, which may be closing.
      transaction.commit();
    });
  return begin("readwrite", work);
}

/** A browser may clear a site that has not asked it not to. It is asked once there is something to lose. */
function askToPersist(path) {
  if (hasAsked || !path.includes("/")) return;
  hasAsked = true;
  navigator.storage?.persist?.().catch(() => {});
}

async function save(path) {
  const file = files.get(path);
  if (!file || !unwritten.delete(path)) return;
  const old = file.keys;
  const key = path.includes("/") ? crypto.getRandomValues(new Uint32Array(3)).join("-") : path;
  file.keys = [...old, key];
  writing.set(path, (writing.get(path) ?? 0) + 1);
  askToPersist(path);
  try {
    await transact((table) => {
      for (const stale of old) table.delete(stale);
      table.put({ path, bytes: file.bytes, changed: file.changed }, key);
    });
    file.keys = file.keys.filter((other) => other === key || !old.includes(other));
    failures.delete(path);
    if (isGame(path) && !hasUnsavedGame()) setProblem(undefined);
  } catch (error) {
    if (files.has(path)) unwritten.add(path);
    failures.set(path, why(error));
    // The editor says so itself.
    if (!path.startsWith("scenarios/")) setProblem(error);
  }
  writing.set(path, writing.get(path) - 1);
}

/** Everything that is written in one frame is saved together. So is whatever failed before. */
function saveSoon() {
  for (const path of unwritten) failures.delete(path);
  queueMicrotask(() => [...unwritten].forEach(save));
}

export function write(path, keep, added) {
  const file = files.get(path) ?? { keys: [] };
  const same = file.bytes?.length === keep + added.length && added.every((byte, at) => byte === file.bytes[keep + at]);
  if (same) return saveSoon();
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
export const isWriting = (path) => writing.get(path) > 0 || (unwritten.has(path) && !failures.has(path));
export const failure = (path) => failures.get(path);
export const trouble = () => problem;
const hasUnsavedGame = () => [...unwritten].some(isGame);
/** Whether leaving now would lose a game or a scenario. */
export const hasUnsaved = () => [...unwritten].some((path) => path.includes("/"));

/** The program has no time zones, so the time is moved to the player's own. */
export function changed(path) {
  const time = files.get(path).changed;
  return time - new Date(time).getTimezoneOffset() * 60_000;
}

/** The one being played, or else the last that was. */
export function latestGame() {
  return [...held][0] ?? paths().filter(isGame).sort((a, b) => files.get(b).changed - files.get(a).changed)[0];
}
