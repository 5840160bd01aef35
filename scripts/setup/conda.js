// Conda environments, through whichever of micromamba, mamba and conda the user has.
const fs = require("node:fs");
const { Failure } = require("../errors");
const { findProgram, runQuietly } = require("./program");

function findConda() {
  // Installers often leave only a shell function on the PATH, and name the program in a variable.
  const named = [process.env.MAMBA_EXE, process.env.CONDA_EXE].find((f) => f && fs.existsSync(f));
  const conda = findProgram("micromamba", "mamba", "conda") ?? named;
  if (conda) return conda;
  throw new Failure(
    "micromamba, mamba or conda is needed, and none is on the PATH. Install one and start again:\n" +
      "  macOS:  brew install micromamba\n" +
      '  Linux:  "${SHELL}" <(curl -L micro.mamba.pm/install.sh)',
  );
}

/**
 * Makes the environment anew, from conda-forge alone.
 * @param {string} prefix
 * @param {string[]} packages
 */
async function createEnvironment(prefix, packages) {
  const conda = findConda();
  fs.rmSync(prefix, { recursive: true, force: true });
  const channel = ["--override-channels", "--channel", "conda-forge"];
  await runQuietly(conda, ["create", "--yes", "--prefix", prefix, ...channel, ...packages]);
}

/**
 * The packages that an environment file lists.
 * @param {string} file
 */
function packagesIn(file) {
  const [, dependencies] = fs.readFileSync(file, "utf8").split(/^dependencies:/m);
  return Array.from(dependencies.matchAll(/^\s*- (\S+)/gm), (match) => match[1]);
}

module.exports = { createEnvironment, packagesIn };
