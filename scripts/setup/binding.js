// Compiles tfjs-node's binding against conda-forge's libtensorflow. The package's own install
// script downloads an older library from outside npm, and is never run.
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { Failure } = require("../errors");
const { createEnvironment } = require("./conda");
const { findProgram, runQuietly } = require("./program");
const { fingerprint } = require("./sources");

/** @typedef {import("./places").Places} Places */

/** @param {Places} places */
const packageFolder = ({ workspace }) => path.join(workspace, "node_modules/@tensorflow/tfjs-node");

/** @param {Places} places */
const bindingFile = (places) => path.join(packageFolder(places), "lib/napi-v8/tfjs_binding.node");

/**
 * The system's C++ compiler. Linux without one gets conda-forge's, which takes 950 MB.
 * @param {Places} places
 */
async function findCompiler({ home }) {
  const compiler = findProgram("g++", "clang++", "c++");
  // Without Apple's tools, macOS has a g++ that only offers to install them.
  if (compiler && spawnSync(compiler, ["--version"]).status === 0) return compiler;
  if (process.platform === "darwin") {
    throw new Failure("a C++ compiler is needed. Run xcode-select --install and start again.");
  }
  const prefix = path.join(home, "compiler");
  const stamp = path.join(prefix, ".psetbook");
  if (!fs.existsSync(stamp)) {
    await createEnvironment(prefix, ["gxx=14"]);
    fs.writeFileSync(stamp, "");
  }
  return path.join(prefix, "bin/g++");
}

/**
 * @param {Places} places
 * @param {string} target
 */
async function compile(places, target) {
  const { prefix } = places;
  await runQuietly(await findCompiler(places), [
    ...["-std=c++17", "-O2", "-shared", "-fPIC"],
    ...["-DNAPI_VERSION=8", "-DNODE_GYP_MODULE_NAME=tfjs_binding"],
    ...[`-I${prefix}/include/node`, `-I${prefix}/include`],
    ...["backend", "binding"].map((name) => `${packageFolder(places)}/binding/tfjs_${name}.cc`),
    ...[`-L${prefix}/lib`, "-ltensorflow", "-ltensorflow_framework"],
    ...["-Xlinker", "-rpath", "-Xlinker", `${prefix}/lib`],
    // Node provides the N-API symbols at load time, which Apple's linker must be told.
    ...(process.platform === "darwin" ? ["-undefined", "dynamic_lookup"] : []),
    ...["-o", target],
  ]);
}

/**
 * A binding can compile and still not load, as when the system's C library is too old for it.
 * @param {string} node
 * @param {string} file
 */
async function checkLoads(node, file) {
  await runQuietly(node, ["-e", "process.dlopen(module, process.argv[1])", file]).catch((error) => {
    throw new Failure(
      `TensorFlow's binding does not load. On Linux it needs glibc 2.28 or later.\n${error.message}`,
    );
  });
}

/**
 * The environment keeps the binding, for each copy of psetbook that shares it.
 * @param {Places} places
 */
async function installBinding(places) {
  const { version } = require(path.join(packageFolder(places), "package.json"));
  const recipe = fingerprint(["scripts/setup/binding.js"]);
  const kept = path.join(places.prefix, `lib/tfjs_binding-${version}-${recipe}.node`);
  if (!fs.existsSync(kept)) {
    await compile(places, `${kept}.draft`);
    await checkLoads(places.node, `${kept}.draft`);
    fs.renameSync(`${kept}.draft`, kept);
  }
  const target = bindingFile(places);
  fs.mkdirSync(path.dirname(target), { recursive: true });
  fs.copyFileSync(kept, `${target}.draft`);
  // Renaming leaves a running kernel its old copy, where overwriting would crash it.
  fs.renameSync(`${target}.draft`, target);
}

module.exports = { bindingFile, checkLoads, installBinding };
