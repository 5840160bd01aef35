// psetbook's own files: where they are, and a fingerprint that tells when they have changed.
const { createHash } = require("node:crypto");
const fs = require("node:fs");
const path = require("node:path");

/** The package's root, both from here and from this file's compiled copy under `dist`. */
const ROOT = path.resolve(
  __dirname,
  fs.existsSync(path.join(__dirname, "npm-lock.json")) ? "../.." : "../../..",
);

/** @returns {{ version: string, files: string[] }} */
function manifest() {
  return JSON.parse(fs.readFileSync(path.join(ROOT, "package.json"), "utf8"));
}

/**
 * The files at or under these entries of `root`, relative to it, without hidden files and caches.
 * @param {string} root
 * @param {string[]} entries
 * @returns {string[]}
 */
function listFiles(root, entries) {
  return entries.flatMap((entry) => {
    if (/^(\.|__pycache__$|node_modules$)/.test(path.basename(entry))) return [];
    const stats = fs.statSync(path.join(root, entry), { throwIfNoEntry: false });
    if (!stats?.isDirectory()) return stats ? [entry] : [];
    const names = fs.readdirSync(path.join(root, entry)).sort();
    return names.flatMap((name) => listFiles(root, [path.join(entry, name)]));
  });
}

/** What a copy of psetbook needs in order to run, as opposed to its docs and its assignments. */
function runtimeFiles() {
  const entries = ["package.json", "tsconfig.json", "environment.yml", "LICENSE"];
  return listFiles(ROOT, [...entries, "lib", "scripts", "data"]);
}

/**
 * A short hash of the names and contents of some of psetbook's files.
 * @param {string[]} files
 */
function fingerprint(files) {
  const hash = createHash("sha256");
  for (const file of files) hash.update(`${file}\0`).update(fs.readFileSync(path.join(ROOT, file)));
  return hash.digest("hex").slice(0, 12);
}

module.exports = { ROOT, manifest, listFiles, runtimeFiles, fingerprint };
