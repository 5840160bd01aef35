const { execFileSync, spawn } = require("node:child_process");
const { once } = require("node:events");
const path = require("node:path");
const { setTimeout: sleep } = require("node:timers/promises");
const { ROOT } = require("./files");

const LAUNCHER = path.join(ROOT, "scripts/psetbook.js");

/** Starts a program. `finished` gives its status, and its stdout and stderr together. */
function start(program, args, { cwd, env } = {}) {
  const child = spawn(program, args, {
    cwd,
    env: { ...process.env, PSETBOOK_DATA: "builtin", ...env },
  });
  let output = "";
  for (const stream of [child.stdout, child.stderr])
    stream.setEncoding("utf8").on("data", (text) => (output += text));
  const finished = once(child, "close").then(([status]) => ({ status, output }));
  return { child, finished, outputSoFar: () => output };
}

const startPsetbook = (cwd, args, env) =>
  start(process.execPath, [LAUNCHER, ...args], { cwd, env });
const psetbook = (cwd, ...args) => startPsetbook(cwd, args).finished;

async function succeeds(running) {
  const { status, output } = await running;
  if (status !== 0) throw new Error(`exit status ${status}:\n${output}`);
  return output;
}

const markdown = (source, extra) => ({ cell_type: "markdown", metadata: {}, source, ...extra });
const code = (source, tags = []) => ({
  cell_type: "code",
  metadata: { tags },
  source,
  outputs: [],
  execution_count: null,
});

/** A notebook's text. A plain string is a code cell. */
function notebook(...cells) {
  return JSON.stringify({
    cells: cells.map((cell, k) => ({
      id: `c${k}`,
      ...(typeof cell === "string" ? code(cell) : cell),
    })),
    metadata: { kernelspec: { name: "tslab", language: "typescript", display_name: "TypeScript" } },
    nbformat: 4,
    nbformat_minor: 5,
  });
}

const pdfText = (file, ...options) =>
  execFileSync("pdftotext", [...options, file, "-"], {
    encoding: "utf8",
    maxBuffer: Infinity,
  }).normalize("NFKC");

async function until(condition) {
  for (let tries = 0; tries < 2400; tries++) {
    const result = await condition();
    if (result) return result;
    await sleep(50);
  }
  throw new Error(`never came true: ${condition}`);
}

/** A killed process that nobody has collected yet still has an id, so its state is asked for. */
function isAlive(pid) {
  try {
    return !execFileSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" }).includes(
      "Z",
    );
  } catch (error) {
    if (error.status === 1) return false;
    throw error;
  }
}

module.exports = {
  LAUNCHER,
  start,
  startPsetbook,
  psetbook,
  succeeds,
  markdown,
  code,
  notebook,
  pdfText,
  until,
  isAlive,
};
