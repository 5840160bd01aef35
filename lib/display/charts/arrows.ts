import { positive, text } from "../../core/options";
import type { Rows } from "../rows";
import { type Text, textRule, wrap } from "../text";
import { describeShape, type NumberArray, unpack } from "../values";
import { type Call, type Column, columnsOf, commonLength, numbersOf, readCall } from "./input";
import { STROKE_RULES, type StrokeOptions } from "./lines";
import { FRAME_RULES, type FrameOptions, type Layer, type Marks, type View } from "./plot";
import { extentOf } from "./scales";
import { type Chart, showPlot } from "./show";
import { chosenStyle } from "./styles";

export interface ArrowOptions extends FrameOptions, StrokeOptions {
  label?: Text;
  /** What each arrow's length is multiplied by. Default: 1, its true length in the axes' units. */
  scale?: number;
}

type ArrowColumns = Record<"x" | "y" | "dx" | "dy", string>;

const NAMES = ["x", "y", "dx", "dy"] as const;
const RULES = {
  x: text,
  y: text,
  dx: text,
  dy: text,
  label: textRule,
  scale: positive,
  ...STROKE_RULES,
  ...FRAME_RULES,
};
const MAX_ARROWS = 10_000;
/** It points up, with its tip at the origin. */
const HEAD = "M0,0L0.42,1L-0.42,1Z";

function partsOf({
  caller,
  data,
  options,
  hasRows,
  column,
}: Call<Partial<ArrowColumns>>): Column[] {
  if (hasRows) return NAMES.map((name) => column(name, options[name]));
  if (data.length === 4)
    return NAMES.map((name, k) => ({ name, values: unpack(caller, name, data[k]).data }));
  if (data.length !== 2)
    throw new TypeError(`${caller}: pass x, y, dx and dy, or the starting points and the vectors.`);
  return ["the starts", "the vectors"].flatMap((name, k) => {
    const { shape, data: entries } = unpack(caller, name, data[k]);
    if (shape.at(-1) === 2)
      return columnsOf(caller, name, { shape: [entries.length / 2, 2], data: entries });
    throw new RangeError(
      `${caller}: ${name} must be [x, y], or a matrix with one in each row, not ${describeShape(shape)}.`,
    );
  });
}

export type Arrow = Record<"x" | "y" | "x2" | "y2", number>;

export function arrowMarks(
  view: View,
  arrows: Arrow[],
  {
    color,
    dash,
    lineWidth,
    opacity,
  }: { color: string; dash: number[]; lineWidth: number; opacity: number },
): Marks[] {
  const drawn = arrows.map(({ x, y, x2, y2 }) => {
    const [right, down] = [view.x.pixel(x2) - view.x.pixel(x), view.y.pixel(y2) - view.y.pixel(y)];
    const length = Math.hypot(right, down);
    const head = Math.min(3 + 3.5 * lineWidth, 0.6 * length);
    // The shaft ends inside the head, or its square end would blunt the tip.
    const reach = length && 1 - (0.8 * head) / length;
    return {
      shaft: {
        x,
        y,
        x2: view.x.value(view.x.pixel(x) + reach * right),
        y2: view.y.value(view.y.pixel(y) + reach * down),
      },
      tip: {
        x: x2,
        y: y2,
        angle: Math.round((Math.atan2(right, -down) * 180) / Math.PI),
        size: Math.round(4 * head ** 2),
      },
    };
  });
  const head = {
    type: "point",
    filled: true,
    shape: HEAD,
    angle: { expr: "datum.angle" },
    size: { expr: "datum.size" },
  };
  return [
    {
      rows: drawn.map(({ shaft }) => shaft),
      mark: { type: "rule", stroke: color, strokeDash: dash, strokeWidth: lineWidth, opacity },
      reduced: true,
    },
    { rows: drawn.map(({ tip }) => tip), mark: { ...head, fill: color, opacity } },
  ];
}

/**
 * Draws arrows from (x, y) to (x + dx, y + dy), or from starting points along vectors.
 * @param starts shape (2) or (n, 2)
 * @param vectors shape (2) or (n, 2)
 * @example arrowChart([0, 0], [[1, 0], [1, 2]], { equalAspect: true });
 */
export function arrowChart(rows: Rows, options: ArrowOptions & ArrowColumns): Chart;
export function arrowChart(
  starts: NumberArray,
  vectors: NumberArray,
  options?: ArrowOptions,
): Chart;
export function arrowChart(
  x: number | NumberArray,
  y: number | NumberArray,
  dx: number | NumberArray,
  dy: number | NumberArray,
  options?: ArrowOptions,
): Chart;
export function arrowChart(...args: unknown[]): Chart {
  const caller = "arrowChart";
  const call = readCall<ArrowOptions & Partial<ArrowColumns>>(caller, args, 4, RULES);
  const { scale = 1, label, opacity = 1 } = call.options;
  const parts = partsOf(call);
  const count = commonLength(
    caller,
    parts,
    parts.filter(({ values }) => values.length === 1),
  );
  if (count > MAX_ARROWS)
    throw new RangeError(
      `${caller}: ${count} arrows are past the limit of ${MAX_ARROWS}. Use a coarser grid.`,
    );
  const { lineWidth = count > 50 ? 1 : 1.8 } = call.options;
  const [x, y, dx, dy] = parts.map((part) => numbersOf(caller, part));
  const arrows = Array.from(x, (_, i) => ({
    x: x[i],
    y: y[i],
    x2: x[i] + scale * dx[i],
    y2: y[i] + scale * dy[i],
  })).filter(({ x2, y2 }) => !Number.isNaN(x2 + y2));
  const layer: Layer = {
    x: extentOf([arrows.flatMap((arrow) => [arrow.x, arrow.x2])], {
      title: parts[0].title,
      whole: false,
    }),
    y: extentOf([arrows.flatMap((arrow) => [arrow.y, arrow.y2])], {
      title: parts[1].title,
      whole: false,
    }),
    keys: [
      {
        label: wrap(label),
        kinds: ["line"],
        chosen: chosenStyle({ dash: "solid", ...call.options }),
      },
    ],
    missing: [count - arrows.length, count],
    draw: (view, [{ color, dash }]) =>
      arrowMarks(view, arrows, { color, dash, lineWidth, opacity }),
  };
  return showPlot({ caller, layers: [layer], options: call.options });
}
