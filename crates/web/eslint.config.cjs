// CommonJS, since `import` ignores NODE_PATH and the packages are installed outside the checkout.

const js = require("@eslint/js");
const globals = require("globals");

const workers = ["page/**/*worker.js"];

module.exports = [
  js.configs.recommended,
  // The sound is played by the page itself, so it needs no worklet's globals.
  { files: ["page/**/*.js"], ignores: workers, languageOptions: { globals: globals.browser } },
  { files: workers, languageOptions: { globals: globals.worker } },
];
