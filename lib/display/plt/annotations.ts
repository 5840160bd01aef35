// Text and arrows.
import { type Arrow, arrowMarks } from "../charts/arrows";
import type { Marks, View } from "../charts/plot";
import type { ChartSpec } from "../vega";
import { type Artist, atFraction } from "./artist";
import { degreesOf } from "./axis";
import { colourOf } from "./colours";
import { entriesOf, textOf, tupleOf } from "./data";
import type { Frame } from "./frame";
import { type Options, type Read, readArguments } from "./keywords";
import { STROKE, strokeOf } from "./lines";
import { strokeKey, strokeMarks } from "./pens";

export const TEXT_STYLE = [
  "color",
  "alpha",
  "rotation",
  "horizontalalignment",
  "verticalalignment",
  "zorder",
] as const;
const TEXT = ["x", "y", "s", "transform", ...TEXT_STYLE] as const;
const ANNOTATE = [
  "text",
  "xy",
  "xytext",
  "xycoords",
  "textcoords",
  "arrowprops",
  ...TEXT_STYLE,
] as const;
const ARROW = ["x", "y", "dx", "dy", "facecolor", "edgecolor", "width", ...STROKE] as const;

export type TextOptions = Options<["transform", ...typeof TEXT_STYLE]>;
export type AnnotateOptions = Options<typeof ANNOTATE>;
export type ArrowOptions = Options<typeof ARROW>;

/** A place in pixels from the axes' top left corner. */
export type Pixel = [left: number, top: number];

export function textMarks(x: number, y: number, text: string, style: ChartSpec): Marks {
  const mark = {
    type: "text",
    text: { expr: "datum.text" },
    lineBreak: "\n",
    fontSize: 10,
    fill: "black",
    clip: false,
    ...style,
  };
  return { rows: text ? [{ x, y, text }] : [], mark, reduced: true };
}

function textStyleOf(caller: string, given: Read<typeof TEXT_STYLE>): ChartSpec {
  const { horizontalalignment = "left", verticalalignment = "baseline", rotation = 0 } = given;
  return {
    align: horizontalalignment,
    baseline: verticalalignment.startsWith("center")
      ? "middle"
      : verticalalignment.replace("baseline", "alphabetic"),
    angle: (360 - (degreesOf(rotation) % 360)) % 360,
    fill: colourOf(caller, given.color) ?? "black",
    opacity: given.alpha ?? 1,
  };
}

function pixelOf(view: View, [x, y]: number[], coordinates = "data"): Pixel {
  if (coordinates === "data") return [view.x.pixel(x), view.y.pixel(y)];
  return pixelOf(view, [atFraction(view, "x", x), atFraction(view, "y", y)]);
}

/** Whether the place is on the axes, or at most `slack` pixels beyond them. */
function isNear(view: View, [left, top]: Pixel, slack: number): boolean {
  return (
    left >= -slack && left <= view.width + slack && top >= -slack && top <= view.height + slack
  );
}

function textAt(view: View, place: Pixel, text: string, style: ChartSpec): Marks[] {
  return isNear(view, place, 300)
    ? [textMarks(view.x.value(place[0]), view.y.value(place[1]), text, style)]
    : [];
}

function pointOf(ax: Frame, caller: string, point: ArrayLike<unknown>): number[] {
  if (point.length !== 2)
    throw new RangeError(`${caller}: a point is [x, y], but this has ${point.length} values.`);
  return [ax.x.place(caller, point[0])[0], ax.y.place(caller, point[1])[0]];
}

export function arrowBetween(view: View, [left, top]: Pixel, [right, bottom]: Pixel): Arrow {
  return {
    x: view.x.value(left),
    y: view.y.value(top),
    x2: view.x.value(right),
    y2: view.y.value(bottom),
  };
}

export function text(ax: Frame, args: unknown[]): Artist {
  const given = readArguments("text", args, TEXT, 3);
  const [point, content, style] = [
    pointOf(ax, "text", [given.x, given.y]),
    textOf(given.s),
    textStyleOf("text", given),
  ];
  return ax.add({
    zorder: given.zorder ?? 3,
    draw: (view) => textAt(view, pixelOf(view, point, given.transform), content, style),
  });
}

export function annotate(ax: Frame, args: unknown[]): Artist {
  const caller = "annotate";
  const given = readArguments(caller, args, ANNOTATE, 3);
  const { xycoords = "data", textcoords = xycoords, arrowprops } = given;
  const [point, label] = [given.xy, given.xytext ?? given.xy].map((xy) =>
    pointOf(ax, caller, entriesOf(caller, "xy", xy).data),
  );
  const [content, style] = [textOf(given.text), textStyleOf(caller, given)];
  const { arrowstyle = "->", color, facecolor, lw, linewidth = lw ?? 1 } = arrowprops ?? {};
  const stroke = strokeOf(
    caller,
    { linewidth: linewidth as number },
    colourOf(caller, color ?? facecolor ?? "k")!,
  );
  function draw(view: View): Marks[] {
    const tip = pixelOf(view, point, xycoords);
    if (!isNear(view, tip, 1)) return [];
    const tail: Pixel =
      given.xytext === undefined
        ? tip
        : textcoords.startsWith("offset")
          ? [tip[0] + label[0], tip[1] - label[1]]
          : pixelOf(view, label, textcoords);
    const texts = textAt(view, tail, content, style);
    if (!arrowprops) return texts;
    const arrow = arrowBetween(view, tail, tip);
    const [name] = String(arrowstyle).split(",");
    const heads = [
      ...(/^<?\|?-$/.test(name) ? [] : [arrow]),
      ...(name.startsWith("<") ? [arrowBetween(view, tip, tail)] : []),
    ];
    const shaft =
      heads.length > 0
        ? arrowMarks(view, heads, stroke)
        : [
            strokeMarks(
              view,
              [
                [
                  [arrow.x, arrow.y],
                  [arrow.x2, arrow.y2],
                ],
              ],
              stroke,
            ),
          ];
    // A white rim keeps the text readable where the arrow starts beneath it.
    const rim = textAt(view, tail, content, {
      ...style,
      stroke: "white",
      strokeWidth: 4,
      strokeJoin: "round",
    });
    return [...shaft, ...rim, ...texts];
  }
  return ax.add({ zorder: given.zorder ?? 3, draw });
}

export function arrow(ax: Frame, args: unknown[]): Artist {
  const caller = "arrow";
  const given = readArguments(caller, args, ARROW, 4);
  const [x, y, dx, dy] = tupleOf(
    caller,
    "x, y, dx and dy",
    [given.x, given.y, given.dx, given.dy],
    4,
  );
  const stroke = strokeOf(
    caller,
    given,
    colourOf(caller, given.color ?? given.facecolor ?? given.edgecolor ?? "k")!,
  );
  const draw = (view: View): Marks[] =>
    arrowMarks(view, [{ x, y, x2: x + dx, y2: y + dy }], stroke);
  return ax.add(
    {
      x: { values: [[x, x + dx]] },
      y: { values: [[y, y + dy]] },
      zorder: given.zorder ?? 1,
      key: strokeKey(stroke),
      draw,
    },
    given.label,
  );
}
