// The numbers of figures, theorems and algorithms. A cell cannot know them, so its HTML has empty
// marks, which are filled in when the notebook is read in order.

export const NUMBER_CLASS = "psetbook-number";
export const LABEL_CLASS = "psetbook-label";

// JupyterLab's sanitiser lets `class` and `title` through, but no `data-` attribute.
const mark = (kind: string, title: string): string =>
  `<span class="${kind}" title="${title.replace(/[^\w:.-]/gu, (c) => `&#${c.codePointAt(0)};`)}"></span>`;

/** As in "Figure 3". Each name has a count of its own. */
export const numbered = (name: string): string => `${name} ${mark(NUMBER_CLASS, name)}`;

/** Makes `\ref{name}` give the last number before it. */
export const label = (name: string): string => mark(LABEL_CLASS, name);

export class Numbering {
  readonly counts = new Map<string, number>();
  readonly labels = new Map<string, string>();
  private last = "";

  /** Takes the next mark, and gives its text. */
  fill(kind: string, title: string): string {
    if (kind === LABEL_CLASS) {
      this.labels.set(title, this.last);
      return "";
    }
    this.counts.set(title, (this.counts.get(title) ?? 0) + 1);
    return (this.last = String(this.counts.get(title)));
  }
}
