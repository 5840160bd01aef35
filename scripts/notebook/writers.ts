// Whether a notebook could change a file. When in doubt it could, which only costs time.
import path from "node:path";
import ts from "typescript";
import { readNotebook } from "./notebook";
import { codeOf } from "./references";
import { nodesIn, textsIn } from "./syntax";

/** Modules in which whatever writes a file has one of the names below. */
const KNOWN_MODULE =
  /^(psetbook|nodejs-polars|danfojs-node|@tensorflow\/tfjs(-node)?|vega(-lite)?|(node:)?(assert|buffer|crypto|events|fs|os|path|perf_hooks|readline|stream|timers|url|util|zlib)(\/\w+)?)$/;
const FS_MODULE = /^(node:)?fs\b/;
const WRITES = /^(write|save|sink|dump)\w*$|^to(CSV|JSON|Excel)$|^(eval|getBuiltinModule)$/i;
const WRITES_IN_FS =
  /^(append|copyFile|cp|createWriteStream|link|mkd|open|rename|rm|symlink|truncate|unlink)/;

export function mayWriteFiles(file: string): boolean {
  let code;
  try {
    code = codeOf(path.dirname(file), readNotebook(file).cells);
  } catch {
    // Its run will say why it cannot be read.
    return false;
  }
  const texts = code.trees.flatMap(textsIn);
  // `require` may go by another name.
  const modules = [
    ...code.modules.map(({ name = "" }) => name),
    ...texts.filter((text) =>
      /^(node:\w+|fs|fs\/promises|child_process|worker_threads)$/.test(text),
    ),
  ];
  if (!modules.every((name) => KNOWN_MODULE.test(name))) return true;
  const usesFs = modules.some((name) => FS_MODULE.test(name));
  const names = code.trees.flatMap(nodesIn).filter(ts.isIdentifier);
  return [...names.map(({ text }) => text), ...texts].some(
    (name) => WRITES.test(name) || (usesFs && WRITES_IN_FS.test(name)),
  );
}
