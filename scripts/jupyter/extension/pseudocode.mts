// The body of an `algorithmic` environment, in the spelling of algpseudocode or of algorithmic.
import { groupAt } from "./groups.mjs";

/** What each command prints, with `#` for an argument. `>` opens a block and `<` closes one. */
const STATEMENTS: Record<string, string> = {
  state: "",
  statex: "",
  require: "<b>Require:</b>",
  ensure: "<b>Ensure:</b>",
  input: "<b>Input:</b>",
  output: "<b>Output:</b>",
  return: "<b>return</b>",
  print: "<b>print</b>",
  for: "<b>for</b> # <b>do</b> >",
  forall: "<b>for all</b> # <b>do</b> >",
  while: "<b>while</b> # <b>do</b> >",
  loop: "<b>loop</b> >",
  repeat: "<b>repeat</b> >",
  until: "< <b>until</b> #",
  if: "<b>if</b> # <b>then</b> >",
  elsif: "< <b>else if</b> # <b>then</b> >",
  else: "< <b>else</b> >",
  function: "<b>function</b> #(#) >",
  procedure: "<b>procedure</b> #(#) >",
  ...Object.fromEntries(
    ["for", "while", "loop", "if", "function", "procedure"].map((name) => [
      `end${name}`,
      `< <b>end ${name}</b>`,
    ]),
  ),
};
/** These carry on the line that they stand in. */
const PHRASES: Record<string, string> = {
  comment: "&emsp;▷ <i>#</i>",
  call: "#(#)",
  to: "<b>to</b>",
  and: "<b>and</b>",
  or: "<b>or</b>",
  not: "<b>not</b>",
  true: "<b>true</b>",
  false: "<b>false</b>",
};

interface Line {
  depth: number;
  text: string;
}

function linesOf(source: string): Line[] {
  const lines: Line[] = [{ depth: 0, text: "" }];
  const commands = /\$[^$]*\$|\\([A-Z][A-Za-z]*)|[^$\\]+|\\?[^]/g;
  let depth = 0;
  for (let found; (found = commands.exec(source));) {
    const name = found[1]?.toLowerCase();
    const form = STATEMENTS[name] ?? PHRASES[name];
    const last = lines.at(-1)!;
    if (form === undefined) {
      last.text += found[0];
      continue;
    }
    const text = form.replace(/^< | >$/g, "").replaceAll("#", () => {
      const argument = groupAt(source, commands.lastIndex);
      commands.lastIndex = argument?.end ?? commands.lastIndex;
      return linesOf(argument?.inside ?? "")[0].text;
    });
    if (form.startsWith("< ")) depth = Math.max(0, depth - 1);
    if (name in PHRASES) last.text += text;
    else lines.push({ depth, text: `${text} ` });
    if (form.endsWith(" >")) depth++;
  }
  return lines;
}

/** A numbered list in HTML. `inline` sets the LaTeX within a line. */
export function pseudocode(source: string, inline: (text: string) => string): string {
  const items = linesOf(source)
    .map(({ depth, text }) => ({ depth, text: inline(text.replace(/\s+/g, " ").trim()) }))
    .filter(({ text }) => text)
    .map(({ depth, text }) => `<li style="padding-left:${1.5 * depth}em">${text}</li>`);
  return `<ol>${items.join("")}</ol>`;
}
