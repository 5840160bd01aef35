// A plot's size and its two axes.
import { hasFormulas, wrap } from "../text";
import { limitsOf } from "../values";
import type { ChartSpec } from "../vega";
import type { Extent, FrameOptions, Plot, Scale, View } from "./plot";
import { chosenTicks, linearTicks, logTicks, namedTicks } from "./ticks";

type Channel = "x" | "y";

const MARGIN = 0.04;
/** With equal aspect, a side is no shorter than this: its axis reaches past the data instead. */
const SHORTEST_SIDE = 110;
const TICK_SPACING = { x: 55, y: 36 };

function isWhole(list: ArrayLike<number>): boolean {
  for (let i = 0; i < list.length; i++) if (Math.floor(list[i]) < list[i]) return false;
  return true;
}

export function extentOf(lists: ArrayLike<number>[], rest: Partial<Extent> = {}): Extent {
  const [low, high] = limitsOf(lists);
  return { low, high, whole: lists.every(isWhole), ...rest };
}

export function isLog({ log }: FrameOptions, channel: Channel): boolean {
  return log === channel || log === "both";
}

export function settingsOf({ options, defaults }: Plot): NonNullable<Plot["defaults"]> {
  const chosen = Object.entries(options).filter(([, value]) => value !== undefined);
  return { ...defaults, ...Object.fromEntries(chosen) };
}

/** What all the layers of these plots need of one axis. */
function jointExtent(plots: Plot[], channel: Channel): Extent {
  const all = plots.flatMap(({ layers }) => layers.flatMap((layer) => layer[channel] ?? []));
  const names = all.find((extent) => extent.names)?.names;
  if (
    all.some((extent) => extent.names && JSON.stringify(extent.names) !== JSON.stringify(names))
  ) {
    throw new RangeError(
      `${plots[0].caller}: the charts have different names along the ${channel} axis. Draw them in one call, as series.`,
    );
  }
  const asked = plots.flatMap(({ options }) => options[`${channel}Range`] ?? []);
  const [low, high] = limitsOf([asked, all.flatMap((extent) => [extent.low, extent.high])]);
  const isFlush = (end: "low" | "high", value: number): boolean =>
    all.some((extent) => extent[end] === value && [end, "both"].includes(extent.flush!));
  const [atLow, atHigh] = [isFlush("low", low), isFlush("high", high)];
  return {
    ...(low <= high ? { low, high } : { low: 1, high: 1 }),
    names,
    dates: all.some((extent) => extent.dates),
    whole: all.every((extent) => extent.whole),
    reversed: all.some((extent) => extent.reversed),
    linearOnly: all.some((extent) => extent.linearOnly),
    flush: atLow ? (atHigh ? "both" : "low") : atHigh ? "high" : undefined,
  };
}

/** The extent from one end of the axis to the other. `sharing` are the plots that have this axis. */
function axisExtent(plot: Plot, channel: Channel, sharing: Plot[]): Extent {
  const extent = jointExtent(sharing, channel);
  const settings = settingsOf(plot);
  const [log, limits] = [isLog(settings, channel), settings[`${channel}Limits`]];
  const unfit =
    extent.names?.[0] ??
    (extent.dates
      ? "dates"
      : extent.linearOnly
        ? "this kind of chart"
        : [extent.low, limits?.[0] ?? 1].find((end) => end <= 0));
  if (log && unfit !== undefined) {
    throw new RangeError(`${plot.caller}: the logarithmic ${channel} axis cannot show ${unfit}.`);
  }
  if (limits) return { ...extent, low: limits[0], high: limits[1] };
  const { low, high, flush } = extent;
  const [below, above] = ["low", "high"].map((end) =>
    Number(low === high || (flush !== end && flush !== "both")),
  );
  if (log) {
    const factor = low === high ? 2 : Math.exp(MARGIN * (Math.log(high) - Math.log(low)));
    return { ...extent, low: low / factor ** below, high: high * factor ** above };
  }
  const alone = extent.dates
    ? 864e5
    : extent.whole
      ? Math.max(1, Math.abs(low) * 1e-9)
      : Math.abs(low) / 10 || 1;
  const margin = extent.names ? 0.5 : low === high ? alone : MARGIN * (high - low);
  return { ...extent, low: low - below * margin, high: high + above * margin };
}

function scaleOf(
  { low, high, names, dates, reversed }: Extent,
  log: boolean,
  length: number,
  channel: Channel,
): Scale {
  const [forward, back] = log ? [Math.log, Math.exp] : [Number, Number];
  const [start, end] = ((channel === "y") !== !!reversed ? [high, low] : [low, high]).map(forward);
  return {
    low,
    high,
    log,
    names,
    dates,
    pixel: (value) => (length * ((log ? Math.log(value) : value) - start)) / (end - start),
    value: (pixel) => back(start + ((end - start) * pixel) / length),
  };
}

/** Shrinks one side until a unit is as long as on the other, or else widens its extent. */
function equalise(extents: Extent[], sides: number[], shortest: number): void {
  const unit = Math.min(...extents.map(({ low, high }, k) => sides[k] / (high - low)));
  extents.forEach((extent, k) => {
    const needed = unit * (extent.high - extent.low);
    sides[k] = Math.max(Math.ceil(needed - 1e-6), Math.min(sides[k], shortest));
    const extra = (sides[k] - needed) / unit / 2;
    extent.low -= extra;
    extent.high += extra;
  });
}

export interface Axes extends View {
  /** vega-lite's x and y. `zoom` names the parameter that zooms them, if there is one. */
  encoding(zoom?: string): ChartSpec;
}

/** Throws if the layers cannot lie on these axes. `room` is the size that the plot has by default. */
export function axesOf(
  plot: Plot,
  room: { width?: number; height?: number } = {},
  sharing: { x?: Plot[]; y?: Plot[] } = {},
): Axes {
  const settings = settingsOf(plot);
  const channels = ["x", "y"] as const;
  const extents = channels.map((channel) => axisExtent(plot, channel, sharing[channel] ?? [plot]));
  const height = plot.defaults?.height ?? (settings.equalAspect ? 300 : 220);
  const sides = [
    plot.options.width ?? room.width ?? settings.width ?? 400,
    plot.options.height ??
      (extents[1].names && !settings.equalAspect ? height : (room.height ?? height)),
  ];
  if (settings.equalAspect) {
    if (settings.log) throw new RangeError(`${plot.caller}: equalAspect needs linear axes.`);
    equalise(extents, sides, extents.every(({ linearOnly }) => linearOnly) ? 1 : SHORTEST_SIDE);
  }
  const [x, y] = channels.map((channel, k) =>
    scaleOf(extents[k], isLog(settings, channel), sides[k], channel),
  );

  function encode(channel: Channel, k: number, zoom?: string): ChartSpec {
    const [extent, log] = [extents[k], isLog(settings, channel)];
    const count = Math.max(3, Math.round(sides[k] / TICK_SPACING[channel]));
    const titles = new Set(plot.layers.flatMap((layer) => layer[channel]?.title ?? []));
    const title =
      wrap(plot.options[`${channel}Title`]) ??
      (titles.size > 0 ? [...titles].join(", ") : wrap(settings[`${channel}Title`] ?? channel));
    const ticks = extent.names
      ? namedTicks(extent.names, sides[k], channel)
      : extent.dates
        ? { tickCount: count }
        : log
          ? logTicks(extent, count, zoom && `${zoom}.${channel}`)
          : linearTicks(extent, count);
    const grid = plot.layers.some((layer) => layer.isBackdrop) && { grid: false };
    const look = plot.look?.[channel] ?? {};
    const type = extent.dates ? "utc" : log ? "log" : "linear";
    return {
      field: channel,
      type: extent.dates ? "temporal" : "quantitative",
      scale: {
        type,
        domain: [extent.low, extent.high],
        nice: false,
        reverse: !!extent.reversed,
        ...(type === "linear" && { zero: false }),
      },
      axis:
        settings.hideAxes || look.hidden
          ? null
          : {
              title: title || null,
              ...(hasFormulas(title) && { titlePadding: 9 }),
              ...ticks,
              ...grid,
              ...chosenTicks(look, sides[k], channel),
            },
    };
  }
  return {
    x,
    y,
    width: sides[0],
    height: sides[1],
    encoding: (zoom) => ({ x: encode("x", 0, zoom), y: encode("y", 1, zoom) }),
  };
}
