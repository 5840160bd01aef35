// Turns the LaTeX that students write in prose into Markdown and HTML. JupyterLab and the PDF both
// run this on a cell before all else, so that they show the same. Code and maths pass untouched.
import { environmentAt, groupAt, takeCommand } from "./groups.mjs";
import { label, numbered } from "./numbers.mjs";
import { pseudocode } from "./pseudocode.mjs";

export const NOTE_MARK_CLASS = "psetbook-note-mark";
export const NOTES_CLASS = "psetbook-notes";
export const TABLE_TITLE_CLASS = "psetbook-table-title";
export const WHOLE_CLASS = "psetbook-whole";

const STATEMENTS = ["theorem", "lemma", "proposition", "corollary", "claim", "conjecture"];
const REMARKS = ["definition", "example", "remark", "assumption"];
const TEXT_TAGS = new Map(
  Object.entries({ textbf: "b", emph: "em", textit: "i", texttt: "code", underline: "u" }),
);

const IN_PARAGRAPH = String.raw`(?!\n[ \t]*\n)`;
const TOKEN = new RegExp(
  [
    String.raw`^[ \t>]*(?<fence>\x60{3,}|~{3,})[^\x60\n]*\n[^]*?(?:^[ \t>]*\k<fence>|$(?![^]))`,
    String.raw`(?<!\x60)(?<ticks>\x60+)(?!\x60)(?:${IN_PARAGRAPH}[^])+?(?<!\x60)\k<ticks>(?!\x60)`,
    String.raw`<!--[^]*?-->|<(?<tag>pre|code)\b[^]*?</\k<tag>>`,
    String.raw`(?<=(?<![^])|\n\n)(?<indented>(?:(?: {4}|\t).*\n?)+)`,
    String.raw`(?<maths>(?<dollars>\$\$?)(?:\\[^]|${IN_PARAGRAPH}[^\\])+?\k<dollars>)`,
    String.raw`\\\\\$|\\\\\([^]+?\\\\\)|\\\\\[[^]+?\\\\\]`,
    String.raw`\\begin\{(?<environment>[A-Za-z]+\*?)\}|\\(?<command>[A-Za-z]+|\$)|\\[^]`,
    String.raw`^\[\^(?<defined>[\w-]+)\]:(?<note>.*(?:\n(?!\[\^|#|\s*$).*)*)|\[\^(?<cited>[\w-]+)\]`,
    String.raw`^(?<image>!\[[^\]\n]*\]\(\S+) +"(?<title>.+)"\)[ \t]*$`,
    String.raw`(?<=\w\.?)(?<tie>~)(?=\\(?:eq)?ref\b)`,
    String.raw`(?<figcaption><figcaption\b[^>]*>)(?!\s*(?:<\w+>)*Fig)`,
    String.raw`(?<caption><caption\b[^>]*>)(?!\s*(?:<\w+>)*Tab)`,
    // A paragraph all in bold, just above a table.
    String.raw`(?<=(?<![^])|\n\n)\*\*(?!Table \d)(?<table>(?:(?!\*\*).)*[^:*\n])\*\* *\n\n(?=.*\|.*\n[ :|]*-[ :|-]*$)`,
    String.raw`(?<hidden><\w+(?:\s+[\w-]+=(?:"[^"]*"|'[^']*'|\w+))*\s+hidden)(?=[\s>])`,
  ].join("|"),
  "gm",
);

/** Markdown counts inside an HTML element only between empty lines. */
const element = (open: string, markdown: string): string =>
  `\n\n<${open}>\n\n${markdown.trim()}\n\n</${open.split(" ")[0]}>\n\n`;

/** LaTeX's indentation means nothing, where Markdown's would make code. */
function flushLeft(text: string): string {
  const indents = [...text.matchAll(/\n([ \t]*)\S/g)].map(([, indent]) => indent.length);
  const shared = indents.length > 0 ? Math.min(...indents) : 0;
  return text.replace(new RegExp(`\\n[ \\t]{0,${shared}}`, "g"), "\n").trim();
}

/** `\item[(i)]` has its own mark in place of the list's. */
function listItem(item: string): string {
  const mark = item.startsWith("[") && groupAt(item, 0, "[]");
  if (!mark) return element("li", flushLeft(item));
  const text = `<b>${mark.inside}</b> ${flushLeft(item.slice(mark.end))}`;
  return element('li style="list-style-type:none"', text);
}

/** The style for an option of `enumerate`, such as `(a)` or `label=\roman*.`. */
function countingOf(option: string): string {
  const [, long, short] = /\\(alph|roman)\*|^\W*([ai])\W*$/i.exec(option) ?? [];
  const first = (long ?? short)?.[0];
  if (!first) return "";
  const size = first === first.toLowerCase() ? "lower" : "upper";
  return ` style="list-style-type:${size}-${/a/i.test(first) ? "alpha" : "roman"}"`;
}

/** One cell's rewriting, which gathers its footnotes. */
class Rewriter {
  private readonly notes: { id?: string; text: string }[] = [];
  private readonly definitions = new Map<string, string>();

  constructor(private readonly cell: string) {}

  whole(): string {
    const body = this.rewrite(this.cell);
    if (this.notes.length === 0) return body;
    const items = this.notes.map(({ id, text }) =>
      element("li", this.definitions.get(id!) ?? text),
    );
    return body + element(`ol class="${NOTES_CLASS}" style="font-size:smaller"`, items.join(""));
  }

  /** `hasNumber` says that a `\label` here has something to stand for. */
  private rewrite(text: string, hasNumber = false): string {
    const tokens = new RegExp(TOKEN);
    let [done, at] = ["", 0];
    for (let token; (token = tokens.exec(text));) {
      const [written, end = tokens.lastIndex] = this.replace(token, text, hasNumber) ?? [token[0]];
      done += text.slice(at, token.index) + written;
      tokens.lastIndex = at = end;
    }
    return done + text.slice(at);
  }

  /** What to write for a token, and where it ends if that is past the token. */
  private replace(
    token: RegExpExecArray,
    text: string,
    hasNumber: boolean,
  ): [string, number?] | undefined {
    const { indented, maths, environment, command, defined, note, cited, ...more } = token.groups!;
    const after = token.index + token[0].length;
    // In a block quote, the marks that start the lines of a formula are no part of it.
    const unquoted = (tex: string): string =>
      /^ *>/.test(text.slice(text.lastIndexOf("\n", token.index) + 1, token.index))
        ? tex.replace(/\n[ \t]*(?:> ?)+/g, "\n")
        : tex;
    // JupyterLab would take the end of a closing \\ and the dollar after it for a plain dollar.
    if (maths) return [unquoted(maths).replace(/\\\\(?=\$+$)/, "$& ")];
    if (indented) {
      const above = text.slice(0, token.index).match(/^ ?\S.*/gm);
      return /^ ?([-+*]|\d+[.)])\s/.test(above?.at(-1) ?? "")
        ? [indented[0], token.index + 1]
        : undefined;
    }
    if (environment) {
      const body = environmentAt(text, after, environment);
      if (!body) return undefined;
      const set = this.environment(environment, body.inside);
      return [set ?? unquoted(text.slice(token.index, body.end)), body.end];
    }
    if (command) return this.command(command, text, after, hasNumber);
    if (defined && this.cell.split(`[^${defined}]`).length > 2) {
      this.definitions.set(defined, this.rewrite(note.trim()));
      return [""];
    }
    if (cited && this.cell.includes(`\n[^${cited}]:`)) return [this.cite({ id: cited, text: "" })];
    if (more.tie) return ["&nbsp;"];
    if (more.image) return [element("figure", `${more.image})${this.caption(more.title)}`)];
    // JupyterLab's sanitiser drops this attribute unless it has a value.
    if (more.hidden) return [`${more.hidden}="hidden"`];
    if (more.caption) return [`${more.caption}<b>${numbered("Table")}.</b> `];
    if (more.table) {
      const title = `<b>${numbered("Table")}.</b> ${this.rewrite(more.table, true)}`;
      return [element(`div class="${TABLE_TITLE_CLASS}"`, title)];
    }
    if (more.figcaption) return [`${more.figcaption}<b>${numbered("Figure")}.</b> `];
    return undefined;
  }

  private cite(note: { id?: string; text: string }): string {
    const known = this.notes.findIndex(({ id }) => id && id === note.id);
    return `<sup class="${NOTE_MARK_CLASS}">${known < 0 ? this.notes.push(note) : known + 1}</sup>`;
  }

  private command(
    name: string,
    text: string,
    after: number,
    hasNumber: boolean,
  ): [string, number?] | undefined {
    // Markdown would drop the backslash, and MathJax then pair the dollar with the next one.
    if (name === "$") return ["<span>&#36;</span>"];
    if (name === "noindent" || name === "centering") return [""];
    const options = groupAt(text, after, "[]");
    const argument = groupAt(text, options?.end ?? after);
    if (!argument) return undefined;
    const { inside, end } = argument;
    const tag = TEXT_TAGS.get(name);
    if (tag) return [`<${tag}>${this.rewrite(inside)}</${tag}>`, end];
    if (name === "footnote") return [this.cite({ text: this.rewrite(flushLeft(inside)) }), end];
    if (name === "label" && hasNumber) return [label(inside), end];
    if (name === "url") return [`<${inside}>`, end];
    if (name !== "includegraphics") return undefined;
    const [, share] = /width *= *([\d.]*) *\\\w+width/.exec(options?.inside ?? "") ?? [];
    const width = share === undefined ? "" : ` width="${Math.round(100 * Number(share || 1))}%"`;
    return [`<img src="${encodeURI(inside)}"${width}>`, end];
  }

  caption(text: string): string {
    const words = `<b>${numbered("Figure")}.</b> ${this.rewrite(text, true)}`;
    return element("figcaption", words);
  }

  /** Gives nothing for an environment that is MathJax's to set. */
  private environment(starred: string, source: string): string | undefined {
    const name = starred.replace("*", "");
    const option = groupAt(source, 0, "[]");
    const body = flushLeft(source.slice(option?.end));
    const title = name[0].toUpperCase() + name.slice(1);
    if (STATEMENTS.includes(name) || REMARKS.includes(name)) {
      const hasNumber = name === starred;
      const aside = option
        ? ` <span style="font-weight:normal">(${this.rewrite(option.inside)})</span>`
        : "";
      const head = `<b style="font-style:normal">${hasNumber ? numbered(title) : title}${aside}.</b>`;
      const style = STATEMENTS.includes(name) ? ' style="font-style:italic"' : "";
      return element(`div${style}`, `${head} ${this.rewrite(body, hasNumber).trimStart()}`);
    }
    if (name === "proof" || name === "solution") {
      const end = name === "proof" ? ' <span style="float:right">□</span>' : "";
      const head = this.rewrite(option?.inside ?? title);
      return element("div", `<i>${head}.</i> ${this.rewrite(body)}${end}`);
    }
    if (["itemize", "enumerate", "description"].includes(name)) {
      // Inner lists go first, so that the items which are left are this one's.
      const [lead, ...items] = this.rewrite(body).split(/\\item\b/);
      const tag = name === "enumerate" ? `ol${countingOf(option?.inside ?? "")}` : "ul";
      return lead + element(tag, items.map(listItem).join(""));
    }
    if (name === "center") return element("center", this.rewrite(body));
    if (name === "quote") return element("blockquote", this.rewrite(body));
    if (name === "algorithmic") return `\n\n${pseudocode(body, (line) => this.rewrite(line))}\n\n`;
    if (name !== "figure" && name !== "algorithm") return undefined;
    const [caption = "", uncaptioned] = takeCommand(body, "caption");
    const [labelled, content] = takeCommand(uncaptioned, "label");
    const words = caption + (labelled ? `\\label{${labelled}}` : "");
    const inside = this.rewrite(flushLeft(content)).trim();
    if (name === "figure") return element("figure", inside + (words && this.caption(words)));
    return element(
      `div class="${WHOLE_CLASS}" style="border-top:1px solid;border-bottom:1px solid"`,
      `<b>${numbered(title)}.</b> ${this.rewrite(words, true)}\n\n${inside}`,
    );
  }
}

export function withoutLatex(markdown: string): string {
  return new Rewriter(markdown.replace(/\r\n?/g, "\n")).whole();
}

/** The Markdown of a numbered caption for a figure that code has drawn. */
export function figureCaption(markdown: string): string {
  return new Rewriter(markdown).caption(markdown);
}
