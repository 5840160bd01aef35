#!/usr/bin/env node
// The launcher. It and set-up run on a bare Node 20; everything else runs in the environment.
const path = require("node:path");
const { Failure, UsageError, exitWith } = require("./errors");
const { manifest } = require("./setup/sources");
const { runProgram } = require("./setup/program");
const { setUp } = require("./setup/set-up");
const { commandEnvironment } = require("./setup/variables");
const { help, parseCall } = require("./usage");

async function main() {
  if (Number.parseInt(process.versions.node) < 20) {
    throw new Failure(`this is Node ${process.versions.node}. Install Node 20 or later.`);
  }
  const words = process.argv.slice(2);
  const { command, operands } = parseCall(words);
  if (command === "help") return console.log(help());
  if (command === "version") return console.log(manifest().version);
  // npm moves to the package's root, but the user's paths start from where they typed.
  if (process.env.npm_lifecycle_event === "psetbook") process.chdir(process.env.INIT_CWD ?? ".");

  const places = await setUp();
  const [program, ...args] =
    command === "exec"
      ? operands
      : [places.node, path.join(places.workspace, "dist/scripts/main.js"), ...words];
  try {
    const env = commandEnvironment(places);
    process.exitCode = await runProgram(program, args, { env, stdio: "inherit" });
  } catch (error) {
    throw new UsageError(`cannot run "${program}": ${/** @type {Error} */ (error).message}`);
  }
}

main().catch(exitWith);
