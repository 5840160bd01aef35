// Where in a template each value stands: in prose, in code, in maths, or in text inside maths.

export interface Segment {
  /** The template's own characters, or else the index of a value. */
  content: string | number;
  mode: "prose" | "code" | "maths" | "delimiter";
  /** In text inside maths: the groups that are open, from the command that began the text. */
  textGroups: string[];
}

const TOKEN =
  /\0|(?:\\`)+|\\(?:begin|end)\{[^{}\0]*\}|\\\\[()[\]]|\\[a-zA-Z]+\*?\{|\\[^\0]|\$\$?|\n\s*\n|[{}]|[^\0\\${}\n]+|[^]/g;
const TEXT_COMMAND = /^\\(text(?!color|style)[a-z]*|[mhf]box|emph|tag\*?)\{$/;

/** The token that would end what this one begins. */
function closerOf(token: string): string | undefined {
  if (token[0] === "$" || token.startsWith("\\`")) return token;
  if (token.startsWith("\\begin{")) return token.replace("begin", "end");
  return { "\\\\(": "\\\\)", "\\\\[": "\\\\]" }[token];
}

/** As in JupyterLab, a delimiter that its paragraph does not close is only a character. */
function isClosed(tokens: string[], at: number): boolean {
  const end = tokens.indexOf(closerOf(tokens[at])!, at + 1);
  const isFence = tokens[at].startsWith("\\`\\`\\`");
  return end > 0 && (isFence || !tokens.slice(at, end).some((token) => /^\n\s*\n$/.test(token)));
}

export function segmentsOf(raw: readonly string[]): Segment[] {
  const tokens = raw.join("\0").match(TOKEN) ?? [];
  /** The delimiters and braces that are open, the outermost first. */
  const open: string[] = [];
  let values = 0;
  return tokens.map((token, at): Segment => {
    const content = token === "\0" ? values++ : token.replaceAll("\\`", "`");
    const isCode = open[0]?.startsWith("\\`");
    const textStart = open.findLastIndex((group) => TEXT_COMMAND.test(group));
    const textGroups = textStart > open.lastIndexOf("$") ? open.slice(textStart) : [];
    const mode = open.length === 0 ? "prose" : isCode ? "code" : "maths";
    if (open.length > 0 && token === closerOf(open.at(-1)!)) {
      open.pop();
      return { content, mode: open.length > 0 ? mode : "delimiter", textGroups };
    }
    if (mode === "prose" && closerOf(token) && isClosed(tokens, at)) {
      open.push(token);
      return { content, mode: "delimiter", textGroups };
    }
    if (mode === "maths") {
      if (
        (token.endsWith("{") && token !== "\\{") ||
        token.startsWith("\\begin{") ||
        (token === "$" && textGroups.length > 0)
      )
        open.push(token);
      else if (token === "}" && open.at(-1)!.endsWith("{")) open.pop();
    }
    return { content, mode, textGroups };
  });
}
