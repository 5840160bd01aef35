// Running other programs.
const { spawn } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { Failure } = require("../errors");

/** @type {NodeJS.Signals[]} */
const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];

/**
 * The first of these programs that is on the PATH.
 * @param {string[]} names
 */
function findProgram(...names) {
  const folders = (process.env.PATH ?? "").split(path.delimiter).filter(Boolean);
  return names
    .flatMap((name) => folders.map((folder) => path.join(folder, name)))
    .find((file) => fs.existsSync(file));
}

/**
 * Runs a program to its end, passing on any request to stop, and gives its exit status.
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnOptions} options
 * @param {(text: string) => void} [onOutput] Receives whatever is piped.
 * @returns {Promise<number>}
 */
async function runProgram(program, args, options, onOutput = () => {}) {
  const child = spawn(program, args, options);
  for (const stream of [child.stdout, child.stderr])
    stream?.setEncoding("utf8").on("data", onOutput);
  /** @param {NodeJS.Signals} signal */
  const passOn = (signal) => child.kill(signal);
  for (const signal of STOP_SIGNALS) process.on(signal, passOn);
  try {
    return await new Promise((resolve, reject) => {
      child.on("error", reject);
      child.on("close", (code, signal) =>
        resolve(code ?? 128 + os.constants.signals[signal ?? "SIGKILL"]),
      );
    });
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, passOn);
  }
}

/**
 * Runs a program in silence, and throws the end of its output if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnOptions} [options]
 */
async function runQuietly(program, args, options = {}) {
  let output = "";
  const status = await runProgram(
    program,
    args,
    { ...options, stdio: ["ignore", "pipe", "pipe"] },
    (text) => (output += text),
  );
  if (status === 0) return;
  const tail = output.trim().split("\n").slice(-40).join("\n");
  throw new Failure(`${path.basename(program)} exited with ${status}.\n${tail}`);
}

module.exports = { STOP_SIGNALS, findProgram, runProgram, runQuietly };
