const fs = require("node:fs");
const path = require("node:path");
const { Failure } = require("./errors");

/**
 * Throws unless files can be made in a folder, which need not be there yet. On some read-only disks
 * Node's recursive mkdir never returns, so this comes first.
 * @param {string} folder
 * @param {string} wayOut
 */
function checkWritable(folder, wayOut) {
  let nearest = path.resolve(folder);
  while (!fs.existsSync(nearest)) nearest = path.dirname(nearest);
  try {
    fs.rmdirSync(fs.mkdtempSync(path.join(nearest, ".psetbook-")));
  } catch (error) {
    const { code } = /** @type {NodeJS.ErrnoException} */ (error);
    throw new Failure(`nothing can be written in "${nearest}" (${code}). ${wayOut}`);
  }
}

module.exports = { checkWritable };
