const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");

const ROOT = path.join(__dirname, "../..");
const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "psetbook-test-")));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));

/** A new folder that holds these files, by their relative paths. */
function folderWith(files = {}) {
  const folder = fs.mkdtempSync(path.join(scratch, "t"));
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), content);
  }
  return folder;
}

const fileWith = (content, name = "t.csv") => path.join(folderWith({ [name]: content }), name);
const readText = (...parts) => fs.readFileSync(path.join(...parts), "utf8");
const readJson = (...parts) => JSON.parse(readText(...parts));

const { PSETBOOK_TEST_DATA } = process.env;
/** A path in the folder of outside data, and the options of a test that needs one. */
const outside = (...parts) => path.resolve(PSETBOOK_TEST_DATA, ...parts);
const needsOutsideData = { skip: !PSETBOOK_TEST_DATA && "PSETBOOK_TEST_DATA is not set" };

module.exports = { ROOT, folderWith, fileWith, readText, readJson, outside, needsOutsideData };
