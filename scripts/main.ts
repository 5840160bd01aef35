// The commands, as the launcher starts them inside the environment.
import path from "node:path";
import { findCourseFiles } from "../lib/courses/sets/lookup";
import { asWrongCall, exitWith } from "./errors";
import { stopWithLauncher } from "./stopping";
import { type Call, parseCall, takesOption } from "./usage";

/** Each command waits only for what it needs itself. */
const COMMANDS: Record<string, (call: Call) => number | Promise<number>> = {
  build: (call) => module.require("./commands/build").build(call),
  run: (call) => module.require("./commands/run").run(call),
  lab: (call) => module.require("./commands/lab").lab(call),
  new: (call) => module.require("./commands/new").newAssignment(call),
  data: (call) => module.require("./commands/data-add").dataAdd(call),
  starter: (call) => module.require("./commands/starter").starter(call),
  check: (call) => module.require("./commands/check").check(call),
};

/** Checks the choice of data at once, and passes it to the kernels, which run in other folders. */
function chooseData(given: string | undefined): void {
  if (!given) return;
  if (given !== "builtin") asWrongCall(() => findCourseFiles(given));
  process.env.PSETBOOK_DATA = given === "builtin" ? given : path.resolve(given);
}

async function main(): Promise<void> {
  stopWithLauncher();
  const call = parseCall(process.argv.slice(2));
  if (takesOption(call.command, "data")) chooseData(call.options.data ?? process.env.PSETBOOK_DATA);
  process.exitCode = await COMMANDS[call.command](call);
}

main().catch(exitWith);
