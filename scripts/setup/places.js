// Where set-up puts things.
const fs = require("node:fs");
const path = require("node:path");
const { homeFolder } = require("../../lib/core/folders");
const { ROOT, fingerprint, runtimeFiles } = require("./sources");

/**
 * @typedef {object} Places
 * @property {string} home The user's psetbook folder, shared between checkouts.
 * @property {string} prefix The conda environment.
 * @property {string} node The environment's Node.
 * @property {string} workspace The copy of psetbook that holds `node_modules` and `dist`.
 * @property {string} jupyter The folder for `JUPYTER_PATH`, with the kernel's specification.
 */

/** @returns {Places} */
function findPlaces() {
  const home = homeFolder();
  const prefix = path.join(home, `env-${fingerprint(["environment.yml"])}`);
  // A checkout is set up in place. An installed package, from which npm drops the lock file, may be
  // read-only, and npm prunes what it did not put there: it is set up as a copy under `home`.
  const workspace = fs.existsSync(path.join(ROOT, "package-lock.json"))
    ? ROOT
    : path.join(home, `package-${fingerprint(runtimeFiles())}`);
  const jupyter = path.join(workspace, "dist/jupyter");
  return { home, prefix, node: path.join(prefix, "bin/node"), workspace, jupyter };
}

module.exports = { findPlaces };
