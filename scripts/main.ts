// The commands, as the launcher starts them inside the environment.
import path from "node:path";
import { build } from "./commands/build";
import { courseFilesIn, dataAdd } from "./commands/data-add";
import { lab } from "./commands/lab";
import { newAssignment } from "./commands/new";
import { run } from "./commands/run";
import { exitWith } from "./errors";
import { type Call, parseCall, takesOption } from "./usage";

const COMMANDS: Record<string, (call: Call) => number | Promise<number>> = {
  build,
  run,
  lab,
  new: newAssignment,
  data: dataAdd,
  // These two load the TypeScript compiler, which the others need not wait for.
  starter: async (call) => (await import("./commands/starter.js")).starter(call),
  check: async (call) => (await import("./commands/check.js")).check(call),
};

/** Checks the choice of data at once, and passes it to the kernels, which run in other folders. */
function chooseData(given: string | undefined): void {
  if (!given) return;
  if (given !== "builtin") courseFilesIn(given);
  process.env.PSETBOOK_DATA = given === "builtin" ? given : path.resolve(given);
}

async function main(): Promise<void> {
  const call = parseCall(process.argv.slice(2));
  if (takesOption(call.command, "data")) chooseData(call.options.data ?? process.env.PSETBOOK_DATA);
  process.exitCode = await COMMANDS[call.command](call);
}

main().catch(exitWith);
