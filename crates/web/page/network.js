// The program's calls to a server.
//
// A browser allows six connections to a host, so a hidden tab lets go of its wait for news. That
// also tells the server that its player is away. It then only looks now and again, for its title.

const PATIENCE = 50_000;
const GLANCE = 15_000;

const calls = new Map();
let count = 0;

const sleep = (time) => new Promise((resolve) => setTimeout(resolve, time));
const turned = (signal) => new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { signal }));

async function ask(url, secret, body, stops = []) {
  const stop = new AbortController();
  const silence = setTimeout(() => stop.abort(), PATIENCE);
  for (const each of stops) each.then(() => stop.abort());
  const headers = { ...(secret && { Authorization: `Bearer ${secret}` }), ...(body && { "Content-Type": "application/json" }) };
  try {
    const response = await fetch(url, { method: body ? "POST" : "GET", headers, body, redirect: "error", signal: stop.signal });
    clearTimeout(silence);
    return [response.status, new Uint8Array(await response.arrayBuffer())];
  } catch {
    return [0, new Uint8Array()];
  }
}

/** The program has no frames while the tab is hidden, and so cannot do this itself. */
async function glance(url, secret) {
  const [code, bytes] = await ask(url.replace(/news\?[^/]*$/, "status"), secret);
  if (code !== 200 || !document.hidden) return;
  const { title, seat, to_act, is_left } = JSON.parse(new TextDecoder().decode(bytes));
  document.title = `${to_act === seat && !is_left ? "Your turn · " : ""}${title} · Skedaddle`;
}

async function listen(url, secret, signal, abandoned) {
  while (document.hidden && !signal.aborted) {
    glance(url, secret);
    await Promise.race([sleep(GLANCE), turned(signal)]);
  }
  const reply = await ask(url, secret, undefined, [abandoned, turned(signal)]);
  return reply[0] === 0 && document.hidden && !signal.aborted ? listen(url, secret, signal, abandoned) : reply;
}

export function send(url, secret, body, delay, done) {
  const [call, stop] = [++count, new AbortController()];
  calls.set(call, stop);
  const abandoned = new Promise((resolve) => (stop.signal.onabort = resolve));
  sleep(delay).then(async () => {
    if (stop.signal.aborted) return;
    const reply = await (url.includes("/api/news?") ? listen(url, secret, stop.signal, abandoned) : ask(url, secret, body, [abandoned]));
    if (!stop.signal.aborted) done(...reply);
  });
  return call;
}

export function abandon(call) {
  calls.get(call)?.abort();
  calls.delete(call);
}
