// A plt figure as a figure of charts: the size and the layers of each pair of axes.
import { range } from "../../array/vector";
import type { Extent, Figure as Charts, Layer, Marks, Plot } from "../charts/plot";
import { AXIS_ROOM, BAR_ROOM, PAGE_WIDTH } from "../charts/spec";
import { canShow } from "./artist";
import { Axes3D } from "./axes-3d";
import type { Frame, Slot } from "./frame";

const PIXELS_PER_INCH = 72;
const [MAX_AXES_WIDTH, MAX_HEIGHT] = [480, 780];
/** With more groups of marks than this, those of one style are drawn together, which is much faster. */
const MANY_MARKS = 30;

interface Size {
  width: number;
  height: number;
}

function merged(all: Marks[]): Marks[] {
  const groups = Map.groupBy(all, ({ mark }, k) => {
    const style = JSON.stringify(mark);
    return style.includes("datum.s]") ? k : style;
  });
  return [...groups.values()].map((group) => {
    const [first, reduced] = [group[0], group.some((marks) => marks.reduced)];
    if (group.length === 1) return first;
    if (first.mark.type !== "line")
      return { ...first, reduced, rows: group.flatMap(({ rows }) => rows) };
    const rows = group.flatMap(({ rows }, k) =>
      rows.map((row) => ({ ...row, s: `${k}.${row.s ?? 0}` })),
    );
    return { ...first, reduced, rows, encoding: { detail: { field: "s", type: "nominal" } } };
  });
}

/** Says how many points have no place on the axes, if any have none. */
function noteOn(frames: Frame[]): string | undefined {
  let [absent, all] = [0, 0];
  for (const frame of frames) {
    for (const [x, y] of frame.artists.flatMap(({ part }) => (part.points ? [part.points] : []))) {
      all += x.length;
      for (let i = 0; i < x.length; i++)
        if (!canShow(frame.x, x[i]) || !canShow(frame.y, y[i])) absent++;
    }
  }
  const isLog = frames.some(({ x, y }) => x.log || y.log);
  if (absent > 0)
    return `${isLog ? "Not positive or not finite" : "Missing or infinite"}, and not drawn: ${absent} of ${all}`;
}

function plotOf(frame: Frame, size: Size, twin?: Frame): Plot {
  const { titles, legend, colourBar, grid, hidden, isEqualAspect, hasTicksOnTop } =
    frame.decoration;
  const parts = frame.artists.map(({ part }) => part).sort((a, b) => a.zorder - b.zorder);
  const isSolid = frame instanceof Axes3D;
  const hasBackdrop = parts.some((part) => part.isBackdrop);
  const log = isSolid
    ? undefined
    : frame.x.log
      ? frame.y.log
        ? "both"
        : "x"
      : frame.y.log
        ? "y"
        : undefined;
  const equalAspect = isSolid || (isEqualAspect && !log);
  const [x, y]: Extent[] = isSolid
    ? [
        { low: -0.9, high: 0.9 },
        { low: -0.8, high: 0.75 },
      ]
    : [frame.x, frame.y].map((axis) => ({
        ...axis.extent(),
        linearOnly: equalAspect && hasBackdrop,
      }));
  const isCut = frame.x.hasLimits || frame.y.hasLimits || parts.some((part) => part.mayOverflow);
  const layer: Layer = {
    x: { ...x, flush: "both" },
    y: { ...y, flush: "both" },
    keys: [...(legend?.keys ?? []), ...(twin?.decoration.legend?.keys ?? [])],
    colourBar: colourBar ?? twin?.decoration.colourBar,
    isBackdrop: hasBackdrop,
    draw(view) {
      const all = [
        ...(isSolid ? frame.boxMarks(view) : []),
        ...parts.flatMap((part) => part.draw(view)),
      ];
      // A tooltip would give the place on the page, and not the data.
      const marks = isSolid
        ? all.map((own) => ({ ...own, tooltip: undefined, reduced: true }))
        : all;
      return marks.length > MANY_MARKS ? merged(marks) : marks;
    },
  };
  const plot: Plot = {
    caller: "plt",
    layers: [layer],
    options: {
      ...size,
      log,
      equalAspect,
      title: titles.top ?? twin?.decoration.titles.top,
      xTitle: titles.x ?? "",
      yTitle: titles.y ?? "",
      legendTitle: legend?.title,
      // Limits clip the marks, which is slow, so they are given only where something may lie beyond them.
      ...(isCut && { xLimits: [x.low, x.high], yLimits: [y.low, y.high] }),
    },
    defaults: { hideAxes: isSolid || hidden.frame },
    look: {
      x: { ...frame.x.look(), grid: grid.x, hidden: hidden.x, isOpposite: hasTicksOnTop },
      y: { ...frame.y.look(), grid: grid.y, hidden: hidden.y },
    },
    note: noteOn(twin ? [frame, twin] : [frame]),
  };
  return twin ? withTwin(plot, plotOf(twin, size)) : plot;
}

/** vega-lite joins the two plots' x axes into one, so they must agree. */
function withTwin(plot: Plot, twin: Plot): Plot {
  const look = { x: plot.look!.x, y: { ...twin.look!.y, grid: false, isOpposite: true } };
  return {
    ...plot,
    twin: { ...twin, look, options: { ...twin.options, xTitle: plot.options.xTitle } },
  };
}

/** The area between the axes: what the frame's slot leaves after its ticks and titles. */
function sizeOf(frame: Frame, whole: Size): Size {
  const { titles, hidden, colourBar } = frame.decoration;
  const isBare = hidden.frame || frame instanceof Axes3D;
  const [hasX, hasY] = (["x", "y"] as const).map(
    (channel) => !isBare && !hidden[channel] && frame[channel].hasLabels,
  );
  const spacing = frame.slot.width < 0.2 ? 4 : 16;
  const width =
    whole.width * frame.slot.width -
    (hasY ? AXIS_ROOM - (titles.y ? 0 : 14) : spacing) -
    (colourBar ? BAR_ROOM : 0);
  const height = whole.height * frame.slot.height - (hasX ? 40 : spacing) - (titles.top ? 16 : 0);
  const least = hasX || hasY ? Math.min(100, Math.max(40, width)) : 20;
  return {
    width: Math.round(Math.min(MAX_AXES_WIDTH, Math.max(20, width))),
    height: Math.round(Math.max(least, height)),
  };
}

function overlaps(a: Slot, b: Slot): boolean {
  const meet = (start: "left" | "top", side: "width" | "height"): boolean =>
    Math.min(a[start] + a[side], b[start] + b[side]) - Math.max(a[start], b[start]) > 1e-9;
  return meet("left", "width") && meet("top", "height");
}

const BLANK: Plot = {
  caller: "plt",
  layers: [],
  options: { width: 1, height: 1 },
  defaults: { hideAxes: true },
};

/** The frames in rows. In a regular grid each keeps its column, and a slot without one is empty. */
function rowsOf(frames: Frame[]): { rows: (Frame | undefined)[][]; isRagged: boolean } {
  const sorted = frames.toSorted(({ slot: a }, { slot: b }) => a.top - b.top || a.left - b.left);
  const rows = [...Map.groupBy(sorted, ({ slot }) => slot.top.toFixed(6)).values()];
  const { width } = frames[0].slot;
  const grid = rows.map((row) =>
    range(Math.round(1 / width)).map((j) =>
      row.find(({ slot }) => Math.abs(slot.left - j * width) < 1e-9),
    ),
  );
  const isRagged =
    frames.some(({ slot }) => slot.width !== width) ||
    grid.flat().filter(Boolean).length < frames.length;
  return { rows: isRagged ? rows : grid, isRagged };
}

/** `twins` maps axes to those that `twinx` laid over them. */
export function chartsOf(
  all: Frame[],
  twins: Map<Frame, Frame>,
  inches?: number[],
  title?: string,
): Charts {
  const own = all.filter((frame) => ![...twins.values()].includes(frame));
  // Empty axes beneath later ones are left over from a call such as `subplots()` before `subplot(…)`.
  const frames = own.filter(
    (frame, k) =>
      frame.artists.length > 0 ||
      !own.slice(k + 1).some((later) => overlaps(frame.slot, later.slot)),
  );
  const { rows, isRagged } = rowsOf(frames);
  const columns = Math.max(...rows.map((row) => row.length));
  const usual = [
    columns > 1 ? PAGE_WIDTH : 462,
    rows.length > 1 ? Math.min(190 * rows.length, 480) : columns > 1 ? 250 : 320,
  ];
  const [width, height] = inches?.map((side) => side * PIXELS_PER_INCH) ?? usual;
  const shrinking = Math.min(1, PAGE_WIDTH / width);
  // A wide figure is narrowed to the page, but not flattened as much, since its text keeps its size.
  const whole = {
    width: width * shrinking,
    height: Math.min(MAX_HEIGHT, Math.max(height * shrinking, Math.min(height, 220 * rows.length))),
  };
  const plots = rows.flatMap((row) =>
    range(columns).map((j) =>
      row[j] ? plotOf(row[j], sizeOf(row[j], whole), twins.get(row[j])) : BLANK,
    ),
  );
  return plots.length === 1 && !title ? { plots } : { plots, columns, isRagged, title };
}
