// The library's declaration files, each parsed when the checker first asks for it. A notebook needs
// few of them. No program has to list a module that adds nothing to the global scope or to another.
import ts from "@tslab/typescript-for-tslab";
import { bind, parseModule, resolveImportsBy, type Resolver } from "./compiler";

export class LibraryTypes {
  private readonly parsed = new Map<string, ts.SourceFile>();

  constructor(private readonly resolve: Resolver) {}

  get(fileName: string): ts.SourceFile | undefined {
    if (!this.parsed.has(fileName)) {
      const text = ts.sys.readFile(fileName);
      if (text === undefined) return undefined;
      const file = parseModule(fileName, text);
      resolveImportsBy(file, this.resolve);
      bind(file);
      this.parsed.set(fileName, file);
    }
    return this.parsed.get(fileName);
  }
}
