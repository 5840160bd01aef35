// The user's helpers as the checker and the loader both see them: files, and `@module` cells.
import path from "node:path";
import ts from "@tslab/typescript-for-tslab";
import { ROOT } from "../setup/sources";

export const LIBRARY = path.join(ROOT, "dist/lib/");
const KERNEL_TYPES = path.join(ROOT, "scripts/kernel/");

/** The notebook may itself lie in a package, as the bundled ones do once psetbook is installed. */
const [OWN_PACKAGE] = /^.*\/node_modules\/[^/]+\//.exec(`${process.cwd()}/`) ?? [];

/** Whether a file is psetbook's or a package's, and so does not change while a kernel runs. */
export function isInstalled(file: string): boolean {
  const rest =
    OWN_PACKAGE && file.startsWith(OWN_PACKAGE) ? file.slice(OWN_PACKAGE.length - 1) : file;
  return (
    rest.includes("/node_modules/") || file.startsWith(LIBRARY) || file.startsWith(KERNEL_TYPES)
  );
}

export class UserFiles {
  /** The `@module` cells, by the file that each pretends to be. `count` is its execution count. */
  readonly cells = new Map<string, { text: string; count: number }>();

  readonly host = {
    fileExists: (file: string): boolean => this.cells.has(file) || ts.sys.fileExists(file),
    readFile: (file: string): string | undefined => this.read(file),
    directoryExists: ts.sys.directoryExists,
    realpath: ts.sys.realpath,
  };

  /** `folder` is the notebook's. */
  constructor(readonly folder: string) {}

  read(file: string): string | undefined {
    return this.cells.get(file)?.text ?? ts.sys.readFile(file);
  }

  /** A file as messages name it. */
  label(file: string): string {
    const cell = this.cells.get(file);
    return cell ? cellLabel(cell.count) : path.relative(this.folder, file);
  }
}

export function cellLabel(executionCount: number): string {
  return `cell [${executionCount}]`;
}
