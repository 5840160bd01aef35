// Showing a figure in forms that JupyterLab, git hosts, nbconvert and the PDF can each use.
import { host, type Output } from "../core/host";
import { lazyPackage } from "../core/lazy";
import { FONT, fontFile } from "./font";
import { asHandle } from "./handles";
import { hasFormulas, markdownOf, plainText, type Text } from "./text";
import { setFormulas } from "./svg-text";

export const resvg = lazyPackage<typeof import("@resvg/resvg-js")>("@resvg/resvg-js");

/** A drawing with thousands of marks is smaller, and opens sooner, as pixels. */
const MAX_SVG_LENGTH = 150_000;

export const VEGA_LITE_TYPE = "application/vnd.vegalite.v5+json";

export interface Drawing {
  /** What stands for the figure where only text can be shown. */
  description: string;
  svg: string;
  /** The vega-lite source from which JupyterLab draws it, with tooltips and zoom. */
  spec?: object;
}

export function rasterise(svg: string, zoom: number): import("@resvg/resvg-js").RenderedImage {
  // resvg does not know "pixelated", and would blur an enlarged image.
  const sharp = svg.replace(
    /style="image-rendering:[^"]*"/g,
    'style="image-rendering:optimizeSpeed"',
  );
  return new (resvg().Resvg)(sharp, {
    background: "white",
    fitTo: { mode: "zoom", value: zoom },
    font: {
      loadSystemFonts: false,
      fontFiles: [fontFile(false), fontFile(true)],
      defaultFontFamily: FONT,
    },
  }).render();
}

function figureOutput({ description, svg: draft, spec }: Drawing): Output {
  const data: Output["data"] = { "text/plain": plainText(description) };
  const svg = setFormulas(draft);
  const isSmall = svg.replace(/"data:[^"]*"/g, "").length <= MAX_SVG_LENGTH;
  // vega cannot set a formula, so such a chart is a still picture in JupyterLab too.
  const isLive = spec && !hasFormulas(JSON.stringify(spec));
  if (isLive) data[VEGA_LITE_TYPE] = spec;
  if (isSmall) data["image/svg+xml"] = svg;
  // JupyterLab shows no SVG in a notebook that it does not trust yet, but it does draw a spec.
  if (isLive && isSmall) return { data };
  // Where the PNG is the only picture it must be sharp in print.
  const zoom = isSmall ? 1 : 2;
  const image = rasterise(svg, zoom);
  data["image/png"] = image.asPng().toString("base64");
  return { data, metadata: { "image/png": { width: Math.round(image.width / zoom) } } };
}

/** A figure's place among a cell's outputs. It is taken at once, so the order needs no `await`. */
export class Place {
  readonly replace = host.show({ data: {} });
  private readonly caption?: string;
  private readonly replaceCaption?: Place["replace"];
  private readonly cell = host.cellCount();
  private isWithdrawn = false;

  constructor(caption?: Text) {
    if (!caption) return;
    this.caption = markdownOf(caption);
    // JupyterLab shows one form of an output, so there the caption needs an output of its own.
    this.replaceCaption = host.show({
      data: { "text/markdown": this.caption, "text/plain": this.caption },
      metadata: { psetbook: { repeatsCaption: true } },
    });
  }

  /** Draws once `ready`, and at the earliest when the running code pauses. The cell waits for it. */
  fill(draw: () => Drawing | Promise<Drawing>, ready?: Promise<void>): Promise<void> {
    const shown = Promise.resolve(ready).then(async () => {
      const drawing = this.isWithdrawn ? undefined : await draw();
      if (!drawing || this.isWithdrawn) return;
      const { data, metadata } = figureOutput(drawing);
      const { caption } = this;
      this.replace({ data, metadata: { ...metadata, ...(caption && { psetbook: { caption } }) } });
    });
    host.finishInCell(shown);
    return asHandle(shown);
  }

  /** Empties the place of a figure that has become part of another. An earlier cell keeps its own. */
  withdraw(): void {
    if (this.isWithdrawn || this.cell !== host.cellCount()) return;
    this.isWithdrawn = true;
    this.replace({ data: {} });
    this.replaceCaption?.({ data: {} });
  }
}
