// A figure as a vega-lite spec.
import { labelWidth } from "../svg-text";
import { hasFormulas, type Text, wrap } from "../text";
import { type ChartSpec, styled } from "../vega";
import type { Figure, Key, Marks, Plot, Style } from "./plot";
import { type Axes, axesOf, settingsOf } from "./scales";
import { assignStyles, colourBarMarks, legendEntries, legendMarks } from "./styles";

/** About the width of the PDF's text. */
export const PAGE_WIDTH = 620;
/** What a panel's y axis takes of the width, and what a colour bar does. */
export const [AXIS_ROOM, BAR_ROOM] = [62, 55];

/** Shift and the wheel zoom, and dragging pans. The wheel alone still scrolls the notebook. */
const ZOOM = {
  name: "view",
  select: { type: "interval", zoom: "wheel![event.shiftKey]" },
  bind: "scales",
};

/** A notebook's file gives every value a line of its own, so a long list is saved as one string. */
function dataOf(rows: Marks["rows"]): ChartSpec {
  return rows.length > 30
    ? { values: JSON.stringify(rows), format: { type: "json" } }
    : { values: rows };
}

/** A title as lines of at most `room` pixels, where it has spaces to break at. */
function linesOf(title: Text, room: number, size: number): string | string[] {
  const text = wrap(title);
  if (text.includes("\n")) return text.split("\n").flatMap((line) => linesOf(line, room, size));
  if (hasFormulas(text) || labelWidth(text, size, true) <= room) return text;
  const lines: string[] = [];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && labelWidth(longer, size, true) <= room)
      lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

function titleOf(plot: Plot, room: number, fontSize: number): ChartSpec {
  const counts = plot.layers.flatMap(({ missing }) => (missing ? [missing] : []));
  const [absent, all] = [0, 1].map((k) => counts.reduce((total, count) => total + count[k], 0));
  const remark = absent > 0 ? `Missing or NaN, and not drawn: ${absent} of ${all}` : plot.note;
  const note = remark && linesOf(remark, room * 1.15, 10);
  const { title } = settingsOf(plot);
  if (!title)
    return note ? { title: { text: note, fontSize: 10, fontWeight: "normal", color: "#555" } } : {};
  return {
    title: { text: linesOf(title, room, fontSize), fontSize, ...(note && { subtitle: note }) },
  };
}

function marksOf({ layers }: Plot, axes: Axes, styleOf: (key: Key) => Style): Marks[] {
  const ordered = layers.toSorted((a, b) => Number(!!b.isBackdrop) - Number(!!a.isBackdrop));
  const bar = layers.find((layer) => layer.colourBar)?.colourBar;
  return [
    ...ordered
      .flatMap((layer) => layer.draw(axes, layer.keys.map(styleOf)))
      .filter(({ rows }) => rows.length > 0),
    ...(bar ? [colourBarMarks(bar, axes.height)] : []),
  ];
}

/** `live` is for JupyterLab, with tooltips and, if `mayZoom`, zoom. */
function plotSpec(
  plot: Plot,
  axes: Axes,
  all: Marks[],
  live: boolean,
  mayZoom: boolean,
): ChartSpec {
  const { xLimits, yLimits } = plot.options;
  const zooms =
    live && mayZoom && !axes.x.names && !axes.y.names && !all.some((marks) => marks.reduced);
  const layer = all.flatMap(({ rows, mark, encoding, tooltip }): ChartSpec[] => {
    const ends = ["x2", "y2"]
      .filter((end) => end in (rows[0] ?? {}))
      .map((end) => [
        end,
        { field: end, ...(axes[end === "x2" ? "x" : "y"].dates && { type: "temporal" }) },
      ]);
    const data = dataOf(rows);
    const unit = {
      data,
      mark: { ...((xLimits || yLimits || zooms) && { clip: true }), ...mark },
      encoding: { ...Object.fromEntries(ends), ...encoding },
    };
    if (!live || !tooltip || mark.type === "image") return [unit];
    // As a property of the mark, it would be deaf beside a zoom in JupyterLab's older vega-lite.
    const tip = { tooltip: { value: { expr: tooltip } } };
    if (mark.type !== "line") return [{ ...unit, encoding: { ...unit.encoding, ...tip } }];
    // A line has one tooltip for all its length, so each row gets an unseen point.
    const points = {
      mark: { type: "point", filled: true, size: 120, opacity: 0, clip: true },
      encoding: tip,
    };
    return [{ data, layer: [{ mark: unit.mark, encoding: unit.encoding }, points] }];
  });
  if (zooms || layer.length === 0)
    layer.unshift({ data: { values: [] }, mark: "point", ...(zooms && { params: [ZOOM] }) });
  return {
    width: axes.width,
    height: axes.height,
    encoding: axes.encoding(zooms ? ZOOM.name : undefined),
    layer,
    ...(settingsOf(plot).hideAxes && { view: { stroke: null } }),
  };
}

/** A plot's spec with that of its twin laid over it. */
function withTwin({ width, height, ...below }: ChartSpec, twin: Plot): ChartSpec {
  const axes = axesOf(twin);
  const marks = marksOf(twin, axes, assignStyles([twin]));
  const { encoding, layer } = plotSpec(twin, axes, marks, false, false);
  const resolve = { scale: { y: "independent" } };
  return { width, height, layer: [below, { encoding, layer }], resolve };
}

/** Each plot's axes. Throws if the layers cannot lie on them. */
export function layOut({ plots, columns, shareX, shareY }: Figure): Axes[] {
  if (!columns) return [axesOf(plots[0])];
  const bars = plots.some(({ layers }) => layers.some((layer) => layer.colourBar));
  const width = Math.round(
    Math.max(70, Math.min(400, PAGE_WIDTH / columns - AXIS_ROOM - (bars ? BAR_ROOM : 0))),
  );
  const sharing = { x: shareX ? plots : undefined, y: shareY ? plots : undefined };
  return plots.map((plot) => {
    const { equalAspect, hideAxes } = settingsOf(plot);
    const own = hideAxes ? width + AXIS_ROOM - 18 : width;
    return axesOf(
      plot,
      {
        width: own,
        height: equalAspect ? Math.min(300, Math.round(1.2 * own)) : Math.min(180, own),
      },
      sharing,
    );
  });
}

function rowsOf(specs: ChartSpec[], columns: number): ChartSpec[][] {
  return [...Map.groupBy(specs, (_, k) => Math.floor(k / columns)).values()];
}

/** Does the work of drawing once, and returns the way to the spec of the still or the live chart. */
export function specsOf(figure: Figure): (live: boolean) => ChartSpec {
  const { plots, columns, title } = figure;
  const [axes, styleOf] = [layOut(figure), assignStyles(plots)];
  const marks = plots.map((plot, k) => marksOf(plot, axes[k], styleOf));
  const legends = plots.map((plot) => ({
    entries: legendEntries(plot, styleOf),
    title: wrap(settingsOf(plot).legendTitle),
  }));
  const shown = legends.filter(({ entries }) => entries.length > 0);
  // Panels whose legends would say the same have one between them.
  const isShared =
    shown.length > 1 && new Set(shown.map((legend) => JSON.stringify(legend))).size === 1;
  legends.forEach((legend, k) => {
    if (legend.entries.length === 0 || (isShared && legend !== shown[0])) return;
    const room = columns && (isShared ? PAGE_WIDTH : axes[k].width + 40);
    marks[k].push(legendMarks(legend.entries, legend.title, room));
  });

  return (live) => {
    const specs = plots.map((plot, k) => {
      const spec = plotSpec(plot, axes[k], marks[k], live, !columns && !plot.twin);
      return {
        ...(columns ? titleOf(plot, axes[k].width + 30, 11) : titleOf(plot, PAGE_WIDTH, 12)),
        ...(plot.twin ? withTwin(spec, plot.twin) : spec),
      };
    });
    if (!columns) return styled(specs[0]);
    const sharing = isShared ? "shared" : "independent";
    const scale = {
      color: "independent",
      fill: sharing,
      stroke: sharing,
      shape: sharing,
      strokeDash: sharing,
    };
    const [resolve, spacing] = [{ scale }, columns > 5 ? 4 : 16];
    return styled({
      ...(title && {
        title: { text: linesOf(title, PAGE_WIDTH, 12), anchor: "middle", offset: 10 },
      }),
      ...(figure.isRagged
        ? { vconcat: rowsOf(specs, columns).map((hconcat) => ({ hconcat, spacing, resolve })) }
        : { concat: specs, columns }),
      spacing,
      resolve,
    });
  };
}
