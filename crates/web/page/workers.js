// Posts the program's long work to workers. Each kind has its own, which takes it in order.

const lanes = new Map();
let program, crashed;

export function use(compiled, onCrash) {
  [program, crashed] = [compiled, onCrash];
}

function start() {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const waiting = [];
  worker.onerror = (event) => crashed(event.message ?? "A worker could not be started.");
  worker.onmessage = ({ data }) => {
    if ("fault" in data) crashed(data.fault);
    else if ("done" in data) waiting[0].progress(data.done);
    else waiting.shift().reply(data.reply);
  };
  worker.postMessage({ program });
  return { worker, waiting };
}

export function post(name, job, progress, reply) {
  if (!lanes.has(name)) lanes.set(name, start());
  const { worker, waiting } = lanes.get(name);
  waiting.push({ progress, reply });
  worker.postMessage({ name, job });
}

export function dismiss(name) {
  lanes.get(name)?.worker.terminate();
  lanes.delete(name);
}
