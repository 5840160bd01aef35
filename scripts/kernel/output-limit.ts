// How much one cell may show. A browser cannot keep up with an endless loop's output, so there the
// middle is left out. A headless run makes the hand-in, which is never cut, so there the cell fails.

const HEADLESS = { characters: 100e6, lines: 1e6, displays: 100_000 };
const INTERACTIVE = { characters: 500_000, lines: 20_000, displays: 2_000 };

const TAIL_LINES = 20;
const TAIL_CHARACTERS = 4_000;

const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

function countLines(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

/** The account of one cell's output. */
export class OutputLimit {
  private readonly left: typeof HEADLESS;
  private readonly dropped = { characters: 0, lines: 0, displays: 0 };
  private tail = "";

  /** `fail` ends the cell. It is given in a headless run. */
  constructor(private readonly fail?: (error: Error) => void) {
    this.left = { ...(fail ? HEADLESS : INTERACTIVE) };
  }

  private get isPassed(): boolean {
    return this.dropped.characters > 0 || this.dropped.displays > 0;
  }

  /** Gives the start of the text that may be shown. */
  admit(text: string): string {
    const { left, dropped } = this;
    let end =
      dropped.characters > 0 || left.lines === 0 ? 0 : Math.min(text.length, left.characters);
    for (let at = text.indexOf("\n"); at >= 0 && at < end; at = text.indexOf("\n", at + 1))
      if (--left.lines === 0) end = at + 1;
    left.characters -= end;
    if (end === text.length) return text;
    this.failOnce();
    const rest = text.slice(end);
    dropped.characters += rest.length;
    dropped.lines += countLines(rest);
    this.tail += rest;
    if (this.tail.length > 10 * TAIL_CHARACTERS) this.tail = this.tail.slice(-TAIL_CHARACTERS);
    return text.slice(0, end);
  }

  admitDisplay(): boolean {
    if (this.left.displays-- > 0) return true;
    this.failOnce();
    this.dropped.displays++;
    return false;
  }

  /** Says what has been left out so far, and gives the last lines. */
  get summary(): string | undefined {
    if (!this.isPassed || this.fail) return undefined;
    const { characters, lines, displays } = this.dropped;
    const tail = this.tail
      .slice(-TAIL_CHARACTERS)
      .split(/(?<=\n)/)
      .slice(-TAIL_LINES)
      .join("");
    const [hiddenLines, hiddenCharacters] = [lines - countLines(tail), characters - tail.length];
    const text =
      hiddenLines > 0 ? counted(hiddenLines, "line") : counted(hiddenCharacters, "character");
    const hidden = [hiddenCharacters > 0 && text, displays > 0 && counted(displays, "display")];
    if (!hidden.some(Boolean)) return tail;
    return `[The output is too long to show. Left out here: ${hidden.filter(Boolean).join(" and ")}.]\n${tail}`;
  }

  private failOnce(): void {
    if (this.isPassed) return;
    const limit = `${HEADLESS.characters / 1e6} MB of text, ${counted(HEADLESS.lines, "line")} or ${counted(HEADLESS.displays, "output")}`;
    const error = new Error(`the cell was stopped at the output limit of ${limit}`);
    this.fail?.(Object.assign(error, { name: "OutputLimit" }));
  }
}
