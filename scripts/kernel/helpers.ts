// `require` for cells and helpers. A helper is loaded once, and again when it or a file that it
// imports has been edited. Packages are left to Node.
import { createRequire } from "node:module";
import path from "node:path";
import ts from "@tslab/typescript-for-tslab";
import { CHECKPOINT_NAMES, withCheckpoints } from "./checkpoints";
import { OPTIONS } from "./compiler";
import { GUARD_NAMES } from "./guards/checks";
import { withGuards } from "./guards/insert";
import type { TypeOf } from "./guards/needs";
import { runUserCode } from "./user-code";
import { isInstalled, type UserFiles } from "./user-files";

const ENDINGS = [".ts", ".tsx", ".js", ".jsx", ".json"];
const HELPER_FILE = /\.([cm]?[jt]sx?|json)$/;

interface Helper {
  text: string;
  module: { exports: unknown };
  imports: Set<string>;
  isLoaded: boolean;
}

export class Helpers {
  private readonly loaded = new Map<string, Helper>();

  constructor(
    private readonly files: UserFiles,
    private readonly typesIn: (file: string, text: string) => TypeOf,
  ) {}

  /** What the code in this file has in scope besides the globals. */
  namesFor(file: string, importer?: Helper): Record<string, unknown> & { require: NodeJS.Require } {
    const module = importer?.module ?? { exports: {} };
    const require = new Proxy(createRequire(file), {
      apply: (nodeRequire, _, [specifier]: [string]) => {
        const helper = this.resolve(specifier, file);
        if (!helper) return nodeRequire(specifier);
        if (importer) importer.imports.add(helper);
        else this.forgetEdited();
        return (this.loaded.get(helper) ?? this.load(helper)).module.exports;
      },
    });
    const place = { __filename: file, __dirname: path.dirname(file) };
    return {
      ...CHECKPOINT_NAMES,
      ...GUARD_NAMES,
      ...place,
      module,
      exports: module.exports,
      require,
    };
  }

  /** As the compiler resolves it, but never to a file of declarations. */
  private resolve(specifier: string, from: string): string | undefined {
    if (!ts.isExternalModuleNameRelative(specifier)) return undefined;
    const named = path.resolve(path.dirname(from), specifier);
    const candidates = [
      named.replace(/\.([cm]?)js(x?)$/, ".$1ts$2"),
      named,
      ...ENDINGS.map((ending) => named + ending),
      ...ENDINGS.map((ending) => path.join(named, `index${ending}`)),
    ];
    const found = candidates.find(
      (file) => HELPER_FILE.test(file) && this.files.host.fileExists(file),
    );
    return found && !isInstalled(found) ? found : undefined;
  }

  private load(file: string): Helper {
    const text = this.files.read(file)!;
    const helper: Helper = { text, module: { exports: {} }, imports: new Set(), isLoaded: false };
    // Listed before it runs, for helpers that import each other.
    this.loaded.set(file, helper);
    try {
      if (file.endsWith(".json")) helper.module.exports = this.parseJson(file, text);
      else this.run(file, helper);
    } catch (error) {
      this.loaded.delete(file);
      throw error;
    }
    helper.isLoaded = true;
    return helper;
  }

  private parseJson(file: string, text: string): unknown {
    try {
      return JSON.parse(text);
    } catch (error) {
      throw new SyntaxError(`${this.files.label(file)}: ${(error as Error).message}`);
    }
  }

  private run(file: string, helper: Helper): void {
    const { outputText: code, sourceMapText: map = "" } = ts.transpileModule(helper.text, {
      // The compiler would leave an .mjs or .mts file an ES module.
      fileName: file.replace(/\.m([jt]s)$/, ".$1"),
      // A CommonJS helper must not be marked as an ES module.
      compilerOptions: { ...OPTIONS, moduleDetection: ts.ModuleDetectionKind.Legacy },
      transformers: {
        before: [withCheckpoints],
        after: [withGuards(this.typesIn(file, helper.text))],
      },
    });
    const origin = { label: this.files.label(file), source: helper.text, isAsync: false };
    runUserCode({ code, map }, origin, this.namesFor(file, helper));
  }

  /** The file, and all that it imports, directly or not. */
  private reachedFrom(file: string): Set<string> {
    const reached = new Set([file]);
    for (const each of reached)
      for (const next of this.loaded.get(each)?.imports ?? []) reached.add(next);
    return reached;
  }

  /** One that is not fully loaded was interrupted. */
  private forgetEdited(): void {
    const edited = [...this.loaded]
      .filter(([file, { text, isLoaded }]) => !isLoaded || text !== this.files.read(file))
      .map(([file]) => file);
    const stale = [...this.loaded.keys()].filter((file) =>
      edited.some((each) => this.reachedFrom(file).has(each)),
    );
    for (const file of stale) this.loaded.delete(file);
  }
}
