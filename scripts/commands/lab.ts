import fs from "node:fs";
import { UsageError } from "../errors";
import { runProgram } from "../setup/program";
import type { Call } from "../usage";

/** The server's settings are in scripts/jupyter, so that `psetbook exec jupyter lab` has them too. */
export function lab({ operands }: Call): Promise<number> {
  const [place = "."] = operands;
  if (!place.startsWith("-") && !fs.existsSync(place))
    throw new UsageError(`there is nothing at "${place}".`);
  // Jupyter refuses root, which is the only user in many containers.
  const asRoot = process.getuid?.() === 0 ? ["--allow-root"] : [];
  return runProgram("jupyter", ["lab", ...asRoot, ...operands], { stdio: "inherit" });
}
