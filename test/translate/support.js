// Runs a translation, and compares what it prints with what Python printed.
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const util = require("node:util");
const ts = require("@tslab/typescript-for-tslab");
const psetbook = require("../../dist/lib");
const { columnReader } = require("../../dist/scripts/import/columns");
const { translate } = require("../../dist/scripts/translate");
const { capture } = require("../support/host");

const PROGRAMS = path.join(__dirname, "programs");

const cellsOf = (program) => program.split(/^# %%.*\n/m).filter((cell) => cell.trim());

/** Translates cells of Python. `modules` holds the source of each helper module. */
function translateCells(sources, modules = {}, extras = {}) {
  const findModule = (name) => (Object.hasOwn(modules, name) ? modules[name] : undefined);
  const columnsOf = columnReader((name) => path.join(PROGRAMS, name));
  const cells = sources.map((source) => ({ source }));
  return translate({ cells, findModule, columnsOf, ...extras });
}

const toJavaScript = (code) =>
  ts.transpile(code, { target: ts.ScriptTarget.ES2022, module: ts.ModuleKind.CommonJS });

/** A cell may declare a name again, which `var` allows. The kernel has its own tests. */
function asStatements(code) {
  const shared = code
    .replace(/^import \* as (\w+) from (".*");/gm, "var $1 = require($2);")
    .replace(
      /^import (\{[^}]*\}) from (".*");/gm,
      (_, names, from) => `var ${names.replaceAll(" as ", ": ")} = require(${from});`,
    )
    .replace(/^(const|let) /gm, "var ")
    .replace(/^(class|function\*?) (\S+?)\b/gm, "var $2 = $1 $2")
    .replace(/^\}$/gm, "};");
  return toJavaScript(shared);
}

/** What each cell printed, and its error, if any. It runs in a copy of the programs' data. */
async function run({ cells, modules }) {
  const loaded = new Map();
  const requireFrom = (file) => (name) => {
    if (!name.startsWith(".")) return name === "psetbook" ? psetbook : require(name);
    const target = `${path.join(path.dirname(file), name)}.ts`;
    if (!loaded.has(target)) {
      loaded.set(target, {});
      const { code } = modules.find((module) => module.file === target);
      new Function("exports", "require", toJavaScript(code))(
        loaded.get(target),
        requireFrom(target),
      );
    }
    return loaded.get(target);
  };
  const results = cells.map(() => ({ text: "" }));
  let current;
  const steps = cells.map(
    ({ code, checks = "" }, k) =>
      `$start(${k}); try {\n${asStatements(`${code}\n${checks}`)}\n} catch (error) { $fail(error); }`,
  );
  const program = new Function("require", "$start", "$fail", `"use strict";\n${steps.join("\n")}`);

  const [{ log }, { write }, folder] = [console, process.stdout, process.cwd()];
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "psetbook-translation-"));
  fs.cpSync(PROGRAMS, scratch, { recursive: true });
  const { outputs } = await capture(() => {
    process.chdir(scratch);
    console.log = (...values) => (current.text += `${util.format(...values)}\n`);
    process.stdout.write = (text) => (current.text += text);
    try {
      program(
        requireFrom("notebook"),
        (k) => (current = results[k]),
        (error) => (current.error = error),
      );
    } finally {
      Object.assign(console, { log });
      Object.assign(process.stdout, { write });
      process.chdir(folder);
      fs.rmSync(scratch, { recursive: true });
    }
  });
  return Object.assign(results, { outputs });
}

const TOKEN = /-?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?(?![\w.])|-?\w+/gi;
const SPELLINGS = {
  none: "null",
  undefined: "null",
  infinity: "inf",
  "-infinity": "-inf",
  true: "1",
  false: "0",
};

/** Words and numbers, without the brackets and the names of types, which differ by design. */
function tokensOf(text, numbersOnly) {
  const plain = text.replace(/\b(array|np\.\w+|dict_\w+|Counter)\(|, dtype=\w+/g, "");
  const tokens = (plain.match(TOKEN) ?? []).map((token) => token.toLowerCase());
  const spelled = tokens.map((token) =>
    Object.hasOwn(SPELLINGS, token) ? SPELLINGS[token] : token,
  );
  return numbersOnly ? spelled.filter((token) => Number.isFinite(Number(token))) : spelled;
}

/** Arrays print fewer digits than numbers do, so a long decimal counts to the digits shown. */
function agree(a, b) {
  if (a === b) return true;
  const unit = (token) => {
    const [, decimals = "", exponent = 0] = /(?:\.(\d*))?(?:e(.*))?$/.exec(token);
    const digits = token.replace(/e.*|\D/g, "").length;
    return digits >= 4 ? 0.51 * 10 ** (exponent - decimals.length) : 0;
  };
  return Math.abs(a - b) <= Math.max(unit(a), unit(b), 1e-7 * Math.abs(a), 1e-9);
}

/** The first place where two outputs differ, or undefined. */
function difference(python, ours, numbersOnly = false) {
  const [expected, actual] = [tokensOf(python, numbersOnly), tokensOf(ours, numbersOnly)];
  const longest = Math.max(expected.length, actual.length);
  const at = Array.from({ length: longest }).findIndex(
    (_, k) => !expected[k] || !actual[k] || !agree(expected[k], actual[k]),
  );
  const around = (tokens) => tokens.slice(Math.max(at - 6, 0), at + 4).join(" ");
  return at < 0
    ? undefined
    : `Python printed "${around(expected)}", and we printed "${around(actual)}"`;
}

module.exports = { cellsOf, difference, PROGRAMS, run, translateCells };
