// A copy of the program with no window, which thinks or draws while the page goes on.

import init, { work } from "./skedaddle.js";

const shell = {
  progress: (done) => postMessage({ done }),
  crashed: (fault) => postMessage({ fault }),
};
// The program finds it by name.
globalThis.shell = shell;

let ready;
onmessage = async ({ data }) => {
  try {
    await (ready ??= init({ module_or_path: data.program }));
    if (data.job) postMessage({ reply: work(data.name, data.job) });
  } catch (error) {
    shell.crashed(String(error));
  }
};
