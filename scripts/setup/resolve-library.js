// Preloaded into every Node of the environment: "psetbook" means this built library, from any
// folder, and ahead of an unbuilt copy in a nearer node_modules.
const nodeModule = require("node:module");
const path = require("node:path");
const { pathToFileURL } = require("node:url");
const { ROOT } = require("./sources");
require("../../lib/core/quiet-tfjs");

const url = pathToFileURL(path.join(ROOT, "dist/lib/index.js")).href;

// A command may start another, older Node, which inherits the preload and has no such hooks.
nodeModule.registerHooks?.({
  resolve: (specifier, context, next) =>
    specifier === "psetbook" ? { url, shortCircuit: true } : next(specifier, context),
});
