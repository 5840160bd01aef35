// The environment variables that put a process inside psetbook's environment.
const path = require("node:path");
const { ROOT } = require("./sources");

/** @typedef {import("./places").Places} Places */

/**
 * `first` ahead of what the variable already lists, with no entry twice.
 * @param {string} name
 * @param {string[]} first
 */
function searchPath(name, ...first) {
  const entries = [...first, ...(process.env[name] ?? "").split(path.delimiter)];
  return [...new Set(entries.filter(Boolean))].join(path.delimiter);
}

/**
 * What the kernel needs even when an editor starts it, with none of our variables.
 * @param {Places} places
 */
function kernelVariables({ home, workspace }) {
  return {
    PSETBOOK_HOME: home,
    NODE_PATH: path.join(workspace, "node_modules"),
    TF_CPP_MIN_LOG_LEVEL: "2",
    // glibc otherwise hands each freed array back to the system, and faulting it in again costs as
    // much as the arithmetic.
    MALLOC_MMAP_THRESHOLD_: String(2 ** 25),
    MALLOC_TRIM_THRESHOLD_: String(2 ** 28),
    // New memory comes in huge pages, as NumPy's does, at a quarter of the cost.
    GLIBC_TUNABLES: "glibc.malloc.hugetlb=1",
  };
}

/**
 * @param {Places} places
 * @returns {NodeJS.ProcessEnv}
 */
function commandEnvironment(places) {
  const { prefix, workspace, jupyter } = places;
  const data = process.env.PSETBOOK_DATA;
  const preload = `--require ${JSON.stringify(path.join(workspace, "scripts/setup/resolve-library.js"))}`;
  const theirOptions = (process.env.NODE_OPTIONS ?? "").replace(
    /--require "[^"]*resolve-library\.js"/g,
    "",
  );
  return {
    ...process.env,
    ...kernelVariables(places),
    PSETBOOK_PACKAGE: ROOT,
    // Kernels run in their notebooks' folders.
    PSETBOOK_DATA: data && data !== "builtin" ? path.resolve(data) : data,
    PATH: searchPath("PATH", path.join(prefix, "bin"), path.join(workspace, "node_modules/.bin")),
    NODE_OPTIONS: `${preload} ${theirOptions}`.trim(),
    JUPYTER_PATH: searchPath("JUPYTER_PATH", jupyter),
    JUPYTER_CONFIG_PATH: searchPath("JUPYTER_CONFIG_PATH", path.join(workspace, "scripts/jupyter")),
    // The user's own Python packages must not replace the environment's.
    PYTHONPATH: path.join(workspace, "scripts/python"),
    PYTHONHOME: undefined,
    PYTHONNOUSERSITE: "1",
    PYTHONUTF8: "1",
    npm_lifecycle_event: undefined,
  };
}

module.exports = { commandEnvironment, kernelVariables, searchPath };
