// A figure on the page, scaled to fit it.
import { attribute, elementsIn, parseHtml, textOf } from "../notebook/markdown";
import type { Place } from "./problems";
import { call, content, image, PAGE, points } from "./typst";

/** Figures are drawn for a screen, and look right a little smaller than a browser's 0.75. */
const POINTS_PER_PIXEL = 0.68;
/** The pixels of a chart's labels, for one that comes as a PNG. */
const LABEL_PIXELS = 10;

// These are in points.
const COMFORTABLE_LABEL = 6;
const SMALLEST_LABEL = 4;
/** A taller figure often leaves half of the page before it empty. */
const MODEST_HEIGHT = 380;
/** With room for a caption, as `fitted` in style.typ has it. */
const TALLEST = 590;

/** In pixels. `label` is the size of the smallest text. */
interface Measures {
  width: number;
  height: number;
  label: number;
}

/** Nothing, for a picture with no text or no size of its own, which may shrink freely. */
function measureSvg(source: string): Measures | undefined {
  const elements = elementsIn(parseHtml(source));
  const svg = elements.find(({ tagName }) => tagName === "svg");
  if (!svg || !elements.some((one) => one.tagName === "text" && textOf(one).trim())) return;
  const [, , across, down] = (attribute(svg, "viewBox") ?? "").trim().split(/[\s,]+/);
  const [width, height] = Object.entries({ width: across, height: down }).map(([name, units]) => {
    const [, length = units, unit] = /^([\d.]+)(px|pt)?$/.exec(attribute(svg, name) ?? "") ?? [];
    return Number(length) * (unit === "pt" ? 4 / 3 : 1);
  });
  const sizes = [...source.matchAll(/font-size(?:="|:\s*)([\d.]+)(?:px)?["; ]/g)];
  const smallest = sizes.reduce((least, [, size]) => Math.min(least, Number(size) || least), 16);
  const label = smallest * (width / Number(across) || 1);
  return width > 0 && height > 0 ? { width, height, label } : undefined;
}

function measure(picture: Buffer, mime: string, width: number): Measures | undefined {
  if (mime === "image/svg+xml") return measureSvg(picture.toString());
  if (mime !== "image/png" || !(width > 0) || picture.length < 24) return undefined;
  const shape = picture.readUInt32BE(16) / picture.readUInt32BE(20);
  return { width, height: width / shape, label: LABEL_PIXELS };
}

function resized({ width, height, label }: Measures, factor: number): Measures {
  return { width: width * factor, height: height * factor, label: label * factor };
}

/** Points for each pixel. A figure gets smaller to save space only while its labels stay easy to read. */
function scaleOf({ width, height, label }: Measures): number {
  const modest = Math.max(MODEST_HEIGHT / height, COMFORTABLE_LABEL / label);
  return Math.min(POINTS_PER_PIXEL, PAGE.width / width, TALLEST / height, modest);
}

/** Gives the figure for its caption. `pixels` is the width that its output asks for, if any. */
export function figureOf(
  picture: Buffer,
  mime: string,
  file: string,
  pixels: number,
  place: Place,
): (caption: string) => string {
  const natural = measure(picture, mime, pixels);
  const own = natural && pixels > 0 ? resized(natural, pixels / natural.width) : natural;
  const scale = own ? scaleOf(own) : POINTS_PER_PIXEL;
  if (own && scale < POINTS_PER_PIXEL && own.label * scale < SMALLEST_LABEL) {
    place.warn(
      `a figure of ${Math.round(own.width)} × ${Math.round(own.height)} pixels fits the page only ` +
        `with labels of ${(own.label * scale).toFixed(1)} pt. Make it smaller, or show less in it.`,
    );
  }
  const across = own?.width ?? pixels;
  const options = { width: across > 0 ? points(across * scale) : undefined };
  return (caption) => call("drawing", [image(file), POINTS_PER_PIXEL, content(caption)], options);
}
