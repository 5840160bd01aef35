// Which series gets which style, and the legend that says so. Series differ in dash or marker as
// well as in colour, so that they can be told apart in print.
import { oneOf } from "../../core/options";
import { labelWidth } from "../svg-text";
import type { ChartSpec } from "../vega";
import { COLOURS, roundValues } from "./colours";
import type { ColourBar, Key, Marks, Plot, Style } from "./plot";

export const NAMED_DASHES = {
  solid: [1, 0],
  dashed: [7, 3],
  dotted: [2, 2],
  dashdot: [9, 3, 2, 3],
};
const DASHES = [...Object.values(NAMED_DASHES), [4, 4], [1, 4], [13, 3]];

export const MARKERS = {
  circle: "M-1,0A1,1,0,1,1,1,0A1,1,0,1,1,-1,0Z",
  triangle: "M0,-1.25L1.2,0.9H-1.2Z",
  square: "M-0.9,-0.9H0.9V0.9H-0.9Z",
  plus: "M-1.2,-0.35H-0.35V-1.2H0.35V-0.35H1.2V0.35H0.35V1.2H-0.35V0.35H-1.2Z",
  diamond: "M0,-1.3L1.1,0L0,1.3L-1.1,0Z",
  x: "M-1.1,-0.65L-0.65,-1.1L0,-0.45L0.65,-1.1L1.1,-0.65L0.45,0L1.1,0.65L0.65,1.1L0,0.45L-0.65,1.1L-1.1,0.65L-0.45,0Z",
  star: "M0,-1.5L0.35,-0.48L1.43,-0.46L0.57,0.19L0.88,1.21L0,0.6L-0.88,1.21L-0.57,0.19L-1.43,-0.46L-0.35,-0.48Z",
};

export type Dash = keyof typeof NAMED_DASHES;
export type Marker = keyof typeof MARKERS;
export const dashRule = oneOf(...Object.keys(NAMED_DASHES));
export const markerRule = oneOf(...Object.keys(MARKERS));

export function chosenStyle({
  color,
  dash,
  marker,
}: {
  color?: unknown;
  dash?: Dash;
  marker?: Marker;
}): Partial<Style> {
  return {
    color: typeof color === "string" ? color : undefined,
    dash: dash && NAMED_DASHES[dash],
    marker: marker && MARKERS[marker],
  };
}

/**
 * Deals out `choices` to the keys of the plots. Keys with one label get the same in every plot:
 * the first that is taken in none of them, or else the least taken. So do keys without a label that
 * were given one colour, such as a bundle of fitted curves.
 */
function deal<K extends keyof Style>(
  plots: Key[][],
  part: K,
  choices: Style[K][],
): Map<Key, Style[K]> {
  const dealt = new Map<Key, Style[K]>();
  const uses = plots.map(() => choices.map(() => 0));
  const entries = plots.flatMap((keys, k) => keys.map((key) => ({ key, used: uses[k] })));
  const give = (group: typeof entries, choice: Style[K]): void => {
    for (const { key } of group) dealt.set(key, choice);
    if (choices.includes(choice))
      for (const used of new Set(group.map((entry) => entry.used))) used[choices.indexOf(choice)]++;
  };
  for (const entry of entries)
    if (entry.key.chosen?.[part]) give([entry], entry.key.chosen[part] as Style[K]);
  const open = entries.filter(({ key }) => !dealt.has(key));
  for (const group of Map.groupBy(
    open,
    ({ key }) => key.label ?? key.chosen?.color ?? key,
  ).values()) {
    const counts = choices.map((_, k) => group.reduce((total, { used }) => total + used[k], 0));
    give(group, choices[counts.indexOf(Math.min(...counts))]);
  }
  return dealt;
}

export function keysOf({ layers }: Plot): Key[] {
  return layers.flatMap((layer) => layer.keys);
}

export function assignStyles(plots: Plot[]): (key: Key) => Style {
  const having = (kind: string): Key[][] =>
    plots.map((plot) => keysOf(plot).filter(({ kinds }) => kinds.some((own) => own === kind)));
  const colours = deal(plots.map(keysOf), "color", COLOURS);
  const dashes = deal(having("line"), "dash", DASHES);
  const markers = deal(having("point"), "marker", Object.values(MARKERS));
  return (key) => ({
    color: colours.get(key)!,
    dash: dashes.get(key) ?? DASHES[0],
    marker: markers.get(key) ?? MARKERS.circle,
  });
}

/** A mark's property: the one value, or that of the series whose number is the row's field `s`. */
export function bySeries(values: unknown[]): unknown {
  const isSame = values.every((value) => value === values[0]);
  return isSame ? values[0] : { expr: `${JSON.stringify(values)}[datum.s]` };
}

export interface Entry {
  label: string;
  shape: string;
  fill: string;
  stroke: string;
  strokeDash: number[];
}

export function legendEntries(plot: Plot, styleOf: (key: Key) => Style): Entry[] {
  const labelled = keysOf(plot).filter((key) => key.label !== undefined);
  // A label that the user gave to two colours has two entries, told apart by spaces of no width.
  const groups = Map.groupBy(labelled, (key) => JSON.stringify([key.label, styleOf(key).color]));
  const seen = new Map<string, number>();
  return [...groups.values()].map((keys) => {
    const [line, point, area] = (["line", "point", "area"] as const).map((kind) =>
      keys.find(({ kinds }) => kinds.includes(kind)),
    );
    const [label, { color }] = [keys[0].label!, styleOf(keys[0])];
    seen.set(label, (seen.get(label) ?? -1) + 1);
    return {
      label: label + "\u200b".repeat(seen.get(label)!),
      shape:
        area && !line
          ? "M-1.4,-1.4H1.4V1.4H-1.4Z"
          : (line ? "M-3.6,0H3.6" : "") + (point ? styleOf(point).marker : ""),
      fill: color,
      stroke: line ? color : "transparent",
      strokeDash: line ? styleOf(line).dash : DASHES[0],
      ...keys[0].paint,
    };
  });
}

const LEGEND_ROWS = 20;

/** Marks on no rows, whose scales make the legend. With `room` it runs beneath, in that many pixels. */
export function legendMarks(entries: Entry[], title?: string, room?: number): Marks {
  const domain = entries.map(({ label }) => label);
  const widest = Math.max(...domain.map((label) => labelWidth(label, 10)));
  const place = room
    ? {
        orient: "bottom",
        direction: "horizontal",
        columns: Math.max(1, Math.floor(room / (widest + 45))),
        offset: 10,
      }
    : { columns: Math.ceil(entries.length / LEGEND_ROWS) };
  const labelOffset = entries.some(({ stroke }) => stroke !== "transparent") ? 12 : 4;
  const legend = {
    title: title ?? null,
    symbolLimit: 0,
    symbolSize: 42,
    symbolStrokeWidth: 1.6,
    labelOffset,
    ...place,
  };
  const channels = (["fill", "stroke", "shape", "strokeDash"] as const).map((channel) => [
    channel,
    {
      field: "label",
      type: "nominal",
      scale: { domain, range: entries.map((entry) => entry[channel]) },
      legend,
    },
  ]);
  return { rows: [], mark: { type: "point", opacity: 1 }, encoding: Object.fromEntries(channels) };
}

export function colourBarMarks(
  { title, colours, domain, stepped, log }: ColourBar,
  height: number,
): Marks {
  const scale: ChartSpec = stepped
    ? { type: "threshold", domain, range: colours }
    : {
        domain,
        range: colours,
        interpolate: "rgb",
        nice: false,
        ...(log ? { type: "log" } : { zero: false }),
      };
  const gradientLength = Math.max(60, height - (title ? 16 : 0));
  const legend = {
    type: "gradient",
    title: title ?? null,
    gradientLength,
    gradientThickness: 12,
    offset: 10,
    format: ",.12~g",
    labelOverlap: "greedy",
    ...(!stepped && !log && { values: roundValues(domain, Math.max(3, gradientLength / 45)) }),
  };
  return {
    rows: [],
    mark: { type: "point", opacity: 1 },
    encoding: { color: { field: "value", type: "quantitative", scale, legend } },
  };
}
