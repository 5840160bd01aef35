// LaTeX's arguments and environments, found by their balance.

export interface Group {
  inside: string;
  /** Where the text after the group starts. */
  end: number;
}

/** The `{…}` or `[…]` that opens at `start`, or after spaces there. */
export function groupAt(text: string, start: number, [open, close] = "{}"): Group | undefined {
  const from = start + text.slice(start).search(/[^ \t]|$/);
  if (text[from] !== open) return undefined;
  for (let at = from, depth = 0; at < text.length; at++) {
    if (text[at] === "\\") at++;
    else if (text[at] === open) depth++;
    else if (text[at] === close && --depth === 0)
      return { inside: text.slice(from + 1, at), end: at + 1 };
  }
  return undefined;
}

/** The body of an environment whose `\begin{name}` ends at `start`. */
export function environmentAt(text: string, start: number, name: string): Group | undefined {
  let depth = 1;
  for (const mark of text.slice(start).matchAll(/\\(begin|end)\{([^}]*)\}/g)) {
    if (mark[2] === name) depth += mark[1] === "begin" ? 1 : -1;
    const at = start + mark.index;
    if (depth === 0) return { inside: text.slice(start, at), end: at + mark[0].length };
  }
  return undefined;
}

/** Takes the first `\command{…}` out of a text. It gives the argument, and the text without it. */
export function takeCommand(text: string, command: string): [string | undefined, string] {
  const start = text.indexOf(`\\${command}{`);
  const group = start < 0 ? undefined : groupAt(text, start + command.length + 1);
  return group ? [group.inside, text.slice(0, start) + text.slice(group.end)] : [undefined, text];
}
