// A copy of the program with no window, which thinks or draws while the page goes on.

import init, { work } from "./skedaddle.js";

globalThis.shell = {
  progress: (done) => postMessage({ done }),
  crashed: (fault) => postMessage({ fault }),
};

let ready;
onmessage = async ({ data }) => {
  try {
    await (ready ??= init({ module_or_path: data.program }));
    if (data.errand) postMessage({ reply: work(data.name, data.errand) });
  } catch (error) {
    shell.crashed(String(error));
  }
};
