// Removes the causes of tfjs-node's own warnings. It must run before tfjs-node loads, and is
// JavaScript because every Node of the environment preloads it, compiled library or not.
const util = require("node:util");

// TensorFlow's notes about the processor. Errors still show.
process.env.TF_CPP_MIN_LOG_LEVEL ??= "2";

// tfjs-node 4.22 calls these two, which Node no longer has.
Object.assign(util, {
  isArray: Array.isArray,
  isNullOrUndefined: (/** @type {unknown} */ value) => value == null,
});
