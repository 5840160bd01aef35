// The library's one line to whatever runs it. The kernel installs a host; a plain script has none.

/** One Jupyter output: the same thing in several MIME types. */
export interface Output {
  data: Record<string, unknown>;
  metadata?: Record<string, unknown>;
}

/** Which copy of a named data set served. It is printed in the PDF, so it holds no local path. */
export interface DataSource {
  name: string;
  origin: "course" | "built-in";
  /** One plain sentence: what the data is, and whose. */
  description: string;
}

/**
 * A run's use of a file or a folder. A look only asks whether it is there, or how large. To append
 * keeps what was there, as does making a folder.
 */
export interface FileUse {
  kind: "read" | "write" | "append" | "list" | "look";
  path: string;
  /** The path that was asked for, if that was an absolute one. */
  absolute?: string;
  /** A copy of the file from before this use, if the use may have changed it. */
  original?: string;
}

/** What a build must know about a run, beyond its outputs. Each `path` is absolute. */
export type Fact =
  | FileUse
  | { kind: "program" }
  | { kind: "course-file"; path: string; name: string }
  | { kind: "hand-in"; name: string; text: string; encoding?: "base64" };

export interface Host {
  /** Adds an output to the running cell, and returns the way to replace it in place. */
  show(output: Output): (replacement: Output) => void;
  /** Adds a place for passing news, which is not kept, and returns the way to fill it. */
  showStatus(): (status: Output) => void;
  /** Keeps the running cell open until `work` settles. A rejection fails the cell. */
  finishInCell(work: Promise<unknown>): void;
  /** How many cells have started, which tells one cell from the next. */
  cellCount(): number;
  record(fact: Fact): void;
}

function printText({ data }: Output): void {
  if (data["text/plain"]) console.log(data["text/plain"]);
}

export let host: Host = {
  show(output) {
    printText(output);
    return printText;
  },
  showStatus: () => () => {},
  finishInCell() {},
  cellCount: () => 0,
  record() {},
};

/** Installs a host and returns the one that it replaces. */
export function setHost(next: Host): Host {
  const previous = host;
  host = next;
  return previous;
}

/** Work that waits until the cell's code has run, such as showing the figures that `plt` has open. */
export const cellEndTasks = new Set<() => void>();

/** The kernel calls this after a cell's code, whether or not it failed. Each task runs once. */
export function endCell(): void {
  const tasks = [...cellEndTasks];
  cellEndTasks.clear();
  for (const task of tasks) task();
}
