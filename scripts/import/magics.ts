// IPython's additions to Python: `%` magics, `!` shell lines and `?` help.
import { nodesUnder, parsePython } from "./python";

/** Cell magics whose cell is still Python. */
const PYTHON_CELL = /^%%(time|timeit|capture|prun|debug)\b/;
const MAGIC_LINE = /^\s*([%!]|\?+\w|[\w.]+\?+\s*$)/;
/** These magics change what later cells mean, so the translator is left to decline them. */
const MEANINGFUL = /^\s*%(run|load|pylab|store)\s|^\s*%pylab$/;
const TIMED_CODE = /^(\s*)(%time(?:it)?(?: -\w+ ?\d*)*) +(?=\S)/;
/** The comments that end some code, back to one that marks the student's place or ends a string. */
const LAST_COMMENTS = /(?<=^|\n)(#(?!.*(YOUR CODE|CODE HERE|TODO|"""|''')).*\n)+$/i;
const WRITE_FILE = /^\s*%%(?:writefile|file)[ \t]+(-a[ \t]+|--append[ \t]+)?(.+)\n?/;

export interface WrittenFile {
  name: string;
  text: string;
  appends: boolean;
}

/** Whether Python can import a file of this name. */
export const isModuleFile = (name: string): boolean => /^(\.\/)?\w+(\/\w+)*\.py$/.test(name);

/** What a `%%writefile` cell writes. */
export function writtenBy(source: string): WrittenFile | undefined {
  const [line, flag, name] = WRITE_FILE.exec(source) ?? [];
  if (!line) return undefined;
  const text = source.slice(line.length).replace(/\n?$/, "\n");
  return { name: name.trim().replace(/^(["'])(.*)\1$/, "$2"), text, appends: !!flag };
}

/** Whether a line after this code starts a statement, and is not inside brackets or a string. */
function endsStatement(code: string): boolean {
  const nodes = nodesUnder(parsePython(code));
  const count = (brackets: string): number =>
    nodes.filter(({ type }) => brackets.includes(type)).length;
  const isInString = nodes.some(({ type, to }) => /String$/.test(type) && to === code.length);
  return count("([{") <= count(")]}") && !isInString && !code.endsWith("\\\n");
}

/** The cell's Python, and the magics that were taken out of it. */
export function withoutMagics(source: string): { code: string; magics: string[] } {
  const [first] = source.trimStart().split("\n");
  if (first.startsWith("%%") && !PYTHON_CELL.test(first))
    return { code: "", magics: [`${first} …`] };
  const magics: string[] = [];
  let code = "";
  /** Where the last magic stood. Only the code since then needs parsing. */
  let settled = 0;
  let continues = false;
  let followsMagic = false;
  /** Comments that have only magics under them go with those magics. */
  function endParagraph(): void {
    if (followsMagic) code = code.replace(LAST_COMMENTS, "");
    settled = Math.min(settled, code.length);
  }
  for (const line of source.split("\n")) {
    if (!line.trim()) endParagraph();
    followsMagic &&= continues;
    const mayBeMagic = MAGIC_LINE.test(line) && !MEANINGFUL.test(line);
    if (continues) continues = line.endsWith("\\");
    else if (!mayBeMagic || !endsStatement(code.slice(settled))) code += `${line}\n`;
    else {
      const timed = TIMED_CODE.exec(line);
      magics.push(timed?.[2] ?? line.trim());
      settled = code.length;
      if (timed) code += `${line.replace(TIMED_CODE, "$1")}\n`;
      // The magic may have been all of a block.
      else if (/:\s*$/.test(code) && /^\s/.test(line)) code += `${line.replace(/\S.*/, "pass")}\n`;
      continues = !timed && line.endsWith("\\");
      followsMagic = !timed;
    }
  }
  endParagraph();
  return { code, magics };
}
