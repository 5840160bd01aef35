// Loading vega and vega-lite. Every reach into their packages is here.
import fs from "node:fs";
import vm from "node:vm";
import type * as Vega from "vega";
import { lazy } from "../core/lazy";
import { labelWidth } from "./svg-text";

interface TextItem {
  fontSize?: number;
  fontWeight?: string | number;
}

/** The one-file build, which loads in a quarter of the time that Node's forty modules take. */
export const vega = lazy((): typeof Vega => {
  const loaded = module.require("vega/build/vega.min.js");
  // Without a canvas vega guesses the width of text, and too high.
  loaded.textMetrics.width = ({ fontSize = 11, fontWeight }: TextItem, text: unknown): number =>
    labelWidth(String(text ?? ""), fontSize, fontWeight === "bold");
  return loaded;
});

/** It is handed that build, since it would `require` the other. */
export const vegaLite = lazy((): typeof import("vega-lite") => {
  const filename = require.resolve("vega-lite/build/vega-lite.min.js");
  const loaded = {};
  vm.compileFunction(fs.readFileSync(filename, "utf8"), ["exports", "module", "require"], {
    filename,
  })(loaded, {}, vega);
  return loaded as typeof import("vega-lite");
});

/** Only Node's build can read the file that a spec's data names. */
export function fileLoader(): Vega.Loader {
  return module.require("vega").loader();
}
