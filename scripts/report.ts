// What the commands print: lasting lines, and on a terminal one line of progress beneath them.
import path from "node:path";
import { stripVTControlCharacters } from "node:util";

const running = new Map<string, string>();

let stream: NodeJS.WriteStream = process.stdout;

/** Prints to stderr from now on, so that stdout holds only what a program will read. */
export function keepStdoutFree(): void {
  stream = process.stderr;
}

function redraw(line?: string): void {
  const { isTTY, columns } = stream;
  if (isTTY) stream.write("\r\x1b[K");
  if (line !== undefined)
    (stream === process.stdout ? console.log : console.error)(stripVTControlCharacters(line));
  const progress = [...running].map((entry) => entry.join(" ")).join(" · ");
  if (isTTY) stream.write(progress.slice(0, columns - 1));
}

export function say(line: string): void {
  redraw(line);
}

/** Shows how far a task has come. Without `state`, the task is over. */
export function showProgress(task: string, state?: string): void {
  if (state === undefined) running.delete(task);
  else running.set(task, state);
  redraw();
}

/** A path as the user would type it. */
export function shown(file: string): string {
  const relative = path.relative(".", file) || ".";
  return relative.startsWith("..") ? path.resolve(file) : relative;
}

export function indent(text: string, spaces = 4): string {
  return text.replace(/^/gm, " ".repeat(spaces));
}

export function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

/** Names in order, with a folder of many files as one entry. */
export function fileList(names: string[]): string[] {
  return [...Map.groupBy(names.toSorted(), (name) => path.dirname(name))].flatMap(
    ([folder, own]) =>
      own.length > 12 && folder !== "." ? `${folder}/ (${count(own.length, "file")})` : own,
  );
}

/** One word for a POSIX shell. */
export function quoted(word: string): string {
  return /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
