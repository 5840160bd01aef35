// The steps of set-up, in order.
const fs = require("node:fs");
const path = require("node:path");
const { bindingFile, installBinding } = require("./binding");
const { createEnvironment, packagesIn } = require("./conda");
const { runQuietly } = require("./program");
const { ROOT, fingerprint, listFiles, runtimeFiles } = require("./sources");
const { kernelVariables, searchPath } = require("./variables");

/**
 * A step is done when its stamp holds its key. The stamp lies inside what the step makes and is
 * written last, so whatever was interrupted or deleted is made again.
 * @typedef {object} Step
 * @property {string} title
 * @property {string} stamp
 * @property {string} key
 * @property {() => void | Promise<void>} run
 */

/** @typedef {import("./places").Places} Places */

/** npm leaves `package-lock.json` out of a package, so the real file has this name. */
const LOCK_FILE = "scripts/setup/npm-lock.json";

/** @param {Places} places */
function copyPackage({ workspace }) {
  for (const file of runtimeFiles()) {
    fs.mkdirSync(path.dirname(path.join(workspace, file)), { recursive: true });
    fs.writeFileSync(path.join(workspace, file), fs.readFileSync(path.join(ROOT, file)));
  }
}

/**
 * In a clone, `package-lock.json` is a link to the real file. A package has none, and a tool that
 * does not restore links leaves a file that holds only the link's target.
 * @param {Places} places
 */
function restoreLockFile({ workspace }) {
  const link = path.join(workspace, "package-lock.json");
  if (fs.lstatSync(link, { throwIfNoEntry: false })?.isSymbolicLink()) return;
  fs.copyFileSync(path.join(workspace, LOCK_FILE), link);
}

/** @param {Places} places */
async function installPackages(places) {
  const { prefix, workspace } = places;
  if (workspace !== ROOT) copyPackage(places);
  restoreLockFile(places);
  const args = ["ci", "--ignore-scripts", "--include=dev", "--include=optional"];
  await runQuietly(path.join(prefix, "bin/npm"), [...args, "--no-audit", "--prefix", workspace], {
    cwd: workspace,
    env: { ...process.env, PATH: searchPath("PATH", path.join(prefix, "bin")) },
  });
}

/**
 * By default V8 collects its whole heap after every 64 MB of arrays, and a kernel's heap holds the
 * TypeScript compiler. With these flags it waits until heap and arrays together have grown by half,
 * which saves kernel ridge regression 40% of its time.
 */
const COLLECTION_FLAGS = [
  "--external-memory-accounted-in-global-limit",
  "--initial-old-space-size=256",
  "--heap-growing-percent=50",
];

/** @param {Places} places */
function writeKernelSpec(places) {
  const folder = path.join(places.jupyter, "kernels/tslab");
  const kernel = path.join(places.workspace, "dist/scripts/kernel/main.js");
  const spec = {
    // Paths are absolute because editors start kernels without our PATH.
    // An interrupt unwinds a callback in a way that Node's check of its own stack would abort on.
    argv: [
      places.node,
      "--no-force-async-hooks-checks",
      ...COLLECTION_FLAGS,
      kernel,
      "{connection_file}",
    ],
    display_name: "TypeScript (psetbook)",
    language: "typescript",
    env: kernelVariables(places),
  };
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(path.join(folder, "kernel.json"), JSON.stringify(spec, null, 2));
}

/**
 * @param {Places} places
 * @returns {Step[]}
 */
function setUpSteps(places) {
  const { prefix, node, workspace, jupyter } = places;
  const tsc = path.join(workspace, "node_modules/typescript/bin/tsc");
  return [
    {
      title: "Conda environment (Jupyter, TensorFlow, Typst; about 1.5 GB)",
      stamp: path.join(prefix, ".psetbook"),
      key: prefix,
      run: () => createEnvironment(prefix, packagesIn(path.join(ROOT, "environment.yml"))),
    },
    {
      title: "npm packages",
      stamp: path.join(workspace, "node_modules/.psetbook"),
      key: fingerprint([LOCK_FILE]),
      run: () => installPackages(places),
    },
    {
      title: "TensorFlow binding",
      stamp: `${bindingFile(places)}.psetbook`,
      key: prefix + fingerprint(["scripts/setup/binding.js"]),
      run: () => installBinding(places),
    },
    {
      title: "Library",
      stamp: path.join(workspace, "dist/.psetbook"),
      key: fingerprint(listFiles(ROOT, ["lib", "scripts", "tsconfig.json"])),
      run: () => runQuietly(node, [tsc, "--project", workspace], { cwd: workspace }),
    },
    {
      title: "Kernel",
      stamp: path.join(jupyter, ".psetbook"),
      key: workspace + prefix + fingerprint(listFiles(ROOT, ["scripts/setup"])),
      run: () => writeKernelSpec(places),
    },
  ];
}

module.exports = { setUpSteps, restoreLockFile };
