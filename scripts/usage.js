// The command line. The launcher reads it before set-up, so that a wrong call costs no wait.
const { parseArgs } = require("node:util");
const { UsageError } = require("./errors");

const DEFAULT_CELL_SECONDS = 600;

/** @type {Record<string, { value?: string, help: string }>} */
const OPTIONS = {
  out: { value: "DIR", help: "where the hand-in goes (default: out)" },
  data: { value: "DIR", help: 'the folder with the course\'s files, or "builtin"' },
  timeout: { value: "SECONDS", help: `the limit for one cell (default: ${DEFAULT_CELL_SECONDS})` },
  from: { value: "FILE…", help: "the course's Python notebooks or scripts, to translate" },
  save: { help: "write the outputs back into the notebooks" },
  strict: { help: "fail if any part is unanswered or unchecked" },
  json: { help: "print the results as JSON" },
  junit: { value: "FILE", help: "also write the results to a JUnit XML file" },
};

/**
 * `count` is the least and the most operands. A command without `options` takes its words as they are.
 * @type {Record<string, { operands: string, count: number[], options?: string[], help: string }>}
 */
const COMMANDS = {
  build: {
    operands: "[DIR…]",
    count: [0, Infinity],
    options: ["out", "data", "timeout"],
    help: "Run each assignment afresh and write its PDF and the files to hand in.",
  },
  run: {
    operands: "PATH…",
    count: [1, Infinity],
    options: ["save", "json", "junit", "data", "timeout"],
    help: "Run notebooks, or folders of them, headless.",
  },
  lab: {
    operands: "[PATH] [JUPYTER-OPTION…]",
    count: [0, Infinity],
    options: ["data"],
    help: "Open JupyterLab with the kernel and the library ready.",
  },
  new: {
    operands: "DIR",
    count: [1, 1],
    options: ["from"],
    help: "Make an assignment: a worked example, or the course's notebooks ready to answer.",
  },
  starter: {
    operands: "ASSIGNMENT DIR",
    count: [2, 2],
    options: ["data", "timeout"],
    help: "Copy an assignment with the answers taken out and the checks left in.",
  },
  check: {
    operands: "PATH…",
    count: [1, Infinity],
    options: ["strict", "json", "junit", "data", "timeout"],
    help: "Run an assignment and list each part: done, failing, unanswered or unchecked.",
  },
  data: {
    operands: "add PATH",
    count: [2, 2],
    options: [],
    help: "Store the course's data files, from a folder or a zip.",
  },
  exec: {
    operands: "COMMAND…",
    count: [1, Infinity],
    help: 'Run a command in the environment, where require("psetbook") works.',
  },
};

/** @param {string} name */
const flag = (name) => `--${name} ${OPTIONS[name].value ?? ""}`.trim();

/** @param {string} name */
function synopsis(name) {
  const { operands, options = [] } = COMMANDS[name];
  return ["psetbook", name, operands, ...options.map((option) => `[${flag(option)}]`)].join(" ");
}

function help() {
  return [
    "Machine-learning problem sets as TypeScript notebooks.\n",
    ...Object.keys(COMMANDS).map((name) => `  ${synopsis(name)}\n      ${COMMANDS[name].help}`),
    "",
    ...Object.keys(OPTIONS).map((name) => `  ${flag(name).padEnd(19)}${OPTIONS[name].help}`),
  ].join("\n");
}

/**
 * @typedef {object} Call
 * @property {string} command A key of `COMMANDS`, or "help" or "version".
 * @property {string[]} operands
 * @property {{ out?: string, data?: string, from?: string[], save?: boolean, strict?: boolean, json?: boolean, junit?: string, timeout: number }} options
 */

/**
 * Moves every word but `--data DIR` behind a `--`, so that Jupyter gets its own options as typed.
 * @param {string[]} words
 */
function withOthersAsOperands(words) {
  /** @type {(word: string, k: number) => boolean} */
  const isOurs = (word, k) => /^--data(=|$)/.test(word) || words[k - 1] === "--data";
  return [...words.filter(isOurs), "--", ...words.filter((w, k) => w !== "--" && !isOurs(w, k))];
}

/**
 * Gives each notebook after `--from` a `--from` of its own. The folder may also come last.
 * @param {string[]} words
 */
function withEachNotebookAsOption(words) {
  const first = words.findIndex((word) => /^--from(=|$)/.test(word));
  const isFolder = (/** @type {number} */ k) =>
    first === 0 && k > 1 && k === words.length - 1 && !/\.(ipynb|py)$/i.test(words[k]);
  return words.map((word, k) =>
    first < 0 || k <= first || word.startsWith("-") || words[k - 1] === "--from" || isFolder(k)
      ? word
      : `--from=${word}`,
  );
}

/**
 * @param {string[]} words
 * @returns {Call}
 */
function parseCall([command, ...words]) {
  const defaults = { timeout: DEFAULT_CELL_SECONDS };
  const helpCall = { command: "help", operands: [], options: defaults };
  if (["help", "--help", "-h"].includes(command)) return helpCall;
  if (command === "--version") return { ...helpCall, command: "version" };
  if (!Object.hasOwn(COMMANDS, command)) {
    const cause = command ? `there is no command "${command}".` : "name a command.";
    throw new UsageError(`${cause}\n\n${help()}`);
  }
  const { count, options } = COMMANDS[command];
  if ((options ? words : words.slice(0, 1)).some((word) => ["--help", "-h"].includes(word))) {
    return helpCall;
  }
  /** @param {string} cause */
  const wrongCall = (cause) => new UsageError(`${cause}\nUsage: ${synopsis(command)}`);

  let parsed = { positionals: words[0] === "--" ? words.slice(1) : words, values: {} };
  if (command === "lab") words = withOthersAsOperands(words);
  if (command === "new") words = withEachNotebookAsOption(words);
  if (options) {
    /** @type {import("node:util").ParseArgsConfig["options"]} */
    const types = {};
    for (const name of options) {
      const { value } = OPTIONS[name];
      types[name] = { type: value ? "string" : "boolean", multiple: !!value?.endsWith("…") };
    }
    try {
      parsed = parseArgs({ args: words, options: types, allowPositionals: true });
    } catch (error) {
      throw wrongCall(/** @type {Error} */ (error).message.replace(/\. To specify.*/s, "."));
    }
  }
  const { positionals: operands, values } = parsed;
  if (operands.length < count[0]) throw wrongCall("an argument is missing.");
  if (operands.length > count[1]) throw wrongCall(`"${operands[count[1]]}" is one too many.`);
  if (command === "data" && operands[0] !== "add") throw wrongCall('data can only "add".');
  const empty = Object.entries(values).find(([, value]) => value === "");
  if (empty) throw wrongCall(`--${empty[0]} is empty.`);
  const timeout = Number({ ...defaults, ...values }.timeout);
  if (!(timeout > 0 && timeout < Infinity)) throw wrongCall("--timeout takes seconds, above 0.");
  return { command, operands, options: { ...values, timeout } };
}

/**
 * @param {string} command
 * @param {string} option
 */
function takesOption(command, option) {
  return COMMANDS[command].options?.includes(option) ?? false;
}

module.exports = { parseCall, takesOption, help };
