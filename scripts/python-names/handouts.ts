// What handouts use around their subject: argparse in scripts, and nose's assertions in nbgrader.
import type { Arguments, Names } from "./entry";
import { kind, type Kind } from "./kinds";

/** The attribute that an argument sets: its first long flag, or else its first name. */
function nameOf({ names, dest }: Arguments): string | undefined {
  const all = names.items!.map((item) => String(item.kind.literal ?? ""));
  const flag = all.find((name) => name.startsWith("--")) ?? all[0] ?? "";
  const name = String(dest?.kind.literal ?? flag.replace(/^-+/, "").replaceAll("-", "_"));
  return /^[a-z]\w*$/i.test(name) ? name : undefined;
}

/** A notebook has no command line, so each argument has its default. */
function addArgument(args: Arguments): string | undefined {
  const name = nameOf(args);
  // argparse converts a default that is text by the argument's type.
  const isConverted =
    args.default?.kind.is === "str" && args.type && args.type.kind.literal !== "str";
  if (!name || isConverted || !(args.default ?? args.action)) return undefined;
  return `$self.${name} = ${args.default ? "$default" : "false"}`;
}

function withArgument(args: Arguments): Kind {
  const value = { ...(args.default?.kind ?? kind("bool")), literal: undefined };
  return { ...args.self.kind, fields: { ...args.self.kind.fields, [nameOf(args)!]: value } };
}

const fieldOf = ({ self, name }: Arguments): Kind | undefined =>
  Object.entries(self.kind.fields ?? {}).find(([key]) => key === name.kind.literal)?.[1];

export const HANDOUTS: Names = {
  entries: [
    [
      "argparse.ArgumentParser(*, ~description?: str)",
      "({}) as Record<string, any>",
      "ArgumentParser",
    ],
    [
      'ArgumentParser.add_argument(*names: str, default?: any, ~action?: "store_true", ~dest?: str, ~type?: str, ~nargs?: "?", ~help?: str, ~choices?: any)',
      addArgument,
      "None",
      { changes: "self", becomes: withArgument },
    ],
    [
      "ArgumentParser.parse_args(~args?: list<str>)",
      ({ args }) => (!args || args.items?.length === 0 ? "$self" : undefined),
      ({ self }) => ({ is: "Namespace", fields: self.kind.fields }),
    ],
    [
      "Namespace.__getattr__(name: str)",
      (args) => fieldOf(args) && `$self.${args.name.kind.literal}`,
      (args) => fieldOf(args)!,
    ],
  ],
  aliases: {
    "nose.tools.assert_equal": "numpy.testing.assert_array_equal",
    "nose.tools.assert_almost_equal": "numpy.testing.assert_almost_equal",
  },
};
