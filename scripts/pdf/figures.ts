// A figure on the page. One whose labels would be too small there is turned, or cut into pieces.
import { attribute, elementsIn, parseHtml, textOf } from "../notebook/markdown";
import type { Place } from "./problems";
import { call, content, image, PAGE, points } from "./typst";

/** Figures are drawn for a screen, and look right a little smaller than a browser's 0.75. */
const POINTS_PER_PIXEL = 0.68;
/** The pixels of a chart's labels, for one that comes as a PNG. */
const LABEL_PIXELS = 10;

// These are in points.
const SMALLEST_LABEL = 6.5;
/** With room for a caption, as `fitted` in style.typ has it. */
const TALLEST = 590;
/** Pieces share this much, so that a label which one cuts is whole in the next. */
const OVERLAP = 110;

const MOST_PIECES = 12;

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

/** Where the pieces of a length start, and how long each is. */
function cut(length: number, room: number): { starts: number[]; size: number } {
  const count = Math.max(1, Math.ceil((length - OVERLAP) / (room - OVERLAP)));
  const step = (length - OVERLAP) / count;
  return { starts: Array.from({ length: count }, (_, k) => k * step), size: step + OVERLAP };
}

/** Gives the figure for its caption. `pixels` is the width that its output asks for, if any. */
export function figureOf(
  picture: Buffer,
  mime: string,
  file: string,
  pixels: number,
  place: Place,
): (caption: string) => string {
  const own = measure(picture, mime, pixels) ?? { width: 0, height: 0, label: 1 };
  const least = Math.min(POINTS_PER_PIXEL, SMALLEST_LABEL / own.label);
  const [width, height] = [own.width * least, own.height * least];
  if (width <= PAGE.width && height <= TALLEST) {
    const options = { width: pixels > 0 ? points(pixels * POINTS_PER_PIXEL) : undefined };
    return (caption) => call("drawing", [image(file), POINTS_PER_PIXEL, content(caption)], options);
  }
  if (width <= TALLEST && height <= PAGE.width) {
    const scale = Math.min(POINTS_PER_PIXEL, TALLEST / own.width, PAGE.width / own.height);
    return (caption) => call("turned", [image(file), points(own.width * scale), content(caption)]);
  }
  const [across, down] = [cut(width, PAGE.width), cut(height, TALLEST)];
  if (across.starts.length * down.starts.length > MOST_PIECES) {
    place.error(
      `a figure of ${Math.round(own.width)} × ${Math.round(own.height)} pixels is too large to ` +
        `read, even in ${MOST_PIECES} pieces. Make it smaller, or show less of a tree with maxDepth.`,
    );
    return () => "";
  }
  const corners = down.starts.flatMap((y) => across.starts.map((x) => [x, y].map(points)));
  const sizes = [width, height, across.size, down.size].map(points);
  return (caption) => call("in-pieces", [image(file), ...sizes, corners, content(caption)]);
}
