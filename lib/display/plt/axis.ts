// One axis: its limits, scale and ticks. Axes that share an axis share one of these.
import { range } from "../../array/vector";
import { checkValue, oneOf } from "../../core/options";
import { roundValues } from "../charts/colours";
import { isDate, positionsOf } from "../charts/input";
import type { AxisLook, Extent } from "../charts/plot";
import { extentOf } from "../charts/scales";
import { distinctNumbers, withMinusSigns } from "../format";
import { isAbsent } from "../rows";
import { isList, limitsOf, toNumbers } from "../values";
import type { Reach } from "./artist";
import { entriesOf, textOf, textsOf } from "./data";
import { type Options, readArguments, split } from "./keywords";

const MAX_NAMES = 10_000;
const MARGIN = 0.05;
const DAY = 864e5;

const TICKS = [
  "ticks",
  "labels",
  "rotation",
  "minor",
  "horizontalalignment",
  "verticalalignment",
  "color",
] as const;
const TICK_LABELS = [
  "labels",
  "rotation",
  "minor",
  "horizontalalignment",
  "verticalalignment",
  "color",
] as const;
const LIMITS = {
  x: ["left", "right", "xmin", "xmax"],
  y: ["bottom", "top", "ymin", "ymax"],
  z: ["bottom", "top", "ymin", "ymax"],
} as const;

export type TickOptions = Options<typeof TICKS>;
export type XLimitOptions = Options<typeof LIMITS.x>;
export type YLimitOptions = Options<typeof LIMITS.y>;

export class Axis {
  /** For each of the axes that have this axis, what its artists need of it. */
  readonly sources: (() => Reach[])[] = [];
  log = false;
  reversed = false;
  rotation?: number;
  hideLabels = false;
  /** The ends that the user chose, the lower first. */
  private ends: (number | undefined)[] = [];
  private ticks?: number[];
  private labels?: string[];
  private readonly names = new Map<string, number>();
  private dates = false;

  constructor(private readonly channel: "x" | "y" | "z") {}

  reset(): void {
    Object.assign(this, new Axis(this.channel), { sources: this.sources });
  }

  get hasLimits(): boolean {
    return this.ends.length > 0;
  }

  get hasLabels(): boolean {
    return !this.hideLabels && this.ticks?.length !== 0;
  }

  /** The unit of a bar's width. */
  get unit(): number {
    return this.dates ? DAY : 1;
  }

  /** Where values lie: a number or a date at its value, and each new name at the next whole number. */
  place(caller: string, given: unknown): Float64Array {
    const { data } = entriesOf(caller, this.channel, given);
    const isName = (cell: unknown): boolean => typeof cell === "string" || cell instanceof Date;
    if (ArrayBuffer.isView(data) || !Array.prototype.some.call(data, isName))
      return toNumbers(caller, this.channel, data, true);
    const cells = Array.from(data);
    if (cells.every((cell) => isAbsent(cell) || isDate(cell))) {
      this.dates = true;
      return positionsOf(caller, { name: this.channel, values: cells }).positions;
    }
    return Float64Array.from(cells, (cell) => {
      if (isAbsent(cell)) return NaN;
      if (!this.names.has(String(cell))) this.names.set(String(cell), this.names.size);
      if (this.names.size > MAX_NAMES)
        throw new RangeError(
          `${caller}: ${this.channel} has more than ${MAX_NAMES} different names. Are they numbers held as text?`,
        );
      return this.names.get(String(cell))!;
    });
  }

  /** The lower and the upper end, by matplotlib's rule. */
  private span(): [number, number] {
    const reaches = this.sources.flatMap((source) => source());
    const lists = reaches.flatMap(({ values }) => values);
    const [forward, back] = this.log
      ? [Math.log10, (power: number) => 10 ** power]
      : [Number, Number];
    let [low, high] = limitsOf(
      this.log ? lists.map((list) => Float64Array.from(list).map(forward)) : lists,
    );
    if (low > high) [low, high] = [0, 1];
    else {
      if (high - low <= 1e-13 * Math.abs(high)) {
        const half = this.log ? 1 : this.dates ? DAY : 0.05 * (Math.abs(low) || 1);
        [low, high] = [low - half, high + half];
      }
      const sticky = reaches.flatMap((reach) => reach.sticky ?? []).map(forward);
      const [margin, slack] = [MARGIN * (high - low), 1e-5 * (high - low)];
      low = Math.max(low - margin, ...sticky.filter((edge) => edge <= low + slack));
      high = Math.min(high + margin, ...sticky.filter((edge) => edge >= high - slack));
    }
    // As in matplotlib, a logarithmic axis ignores a limit of zero, and any axis widens to show its ticks.
    const [start, end] = this.ends.map((value) => (this.log && value! <= 0 ? undefined : value));
    const [first, last] = limitsOf([(this.ticks ?? []).filter((tick) => !this.log || tick > 0)]);
    [low, high] = [start ?? Math.min(back(low), first), end ?? Math.max(back(high), last)];
    if (low < high) return [low, high];
    const room = 0.05 * (Math.abs(start ?? end!) || 1);
    return start === undefined
      ? [high - room, high]
      : [low - (end === undefined ? 0 : room), low + room];
  }

  /** The left and right ends, or the bottom and top. */
  getLimits(): [number, number] {
    const [low, high] = this.span();
    return this.reversed ? [high, low] : [low, high];
  }

  setLimits(caller: string, args: unknown[]): [number, number] {
    const [values, options] = split(args);
    const pair =
      values.length === 1 && isList(values[0])
        ? Array.from(entriesOf(caller, "the limits", values[0]).data)
        : values;
    const names = LIMITS[this.channel];
    const read: Record<string, unknown> = readArguments(caller, [...pair, options], names, 2);
    const [from, to] = [0, 1].map((k) => {
      const given = read[names[k]] ?? read[names[k + 2]];
      if (given === undefined) return undefined;
      const places = this.place(caller, given);
      if (places.length === 1 && Number.isFinite(places[0])) return places[0];
      throw new RangeError(`${caller}: each limit must be one finite number, not ${given}.`);
    });
    if (from !== undefined && to !== undefined) this.reversed = from > to;
    const ends = this.reversed ? [to, from] : [from, to];
    if (from !== undefined || to !== undefined)
      this.ends = ends.map((end, k) => end ?? this.ends[k]);
    return this.getLimits();
  }

  setScale(caller: string, scale: string, options: object): void {
    checkValue(`${caller}: the scale`, scale, oneOf("linear", "log"));
    readArguments(caller, [options], ["base"]);
    this.log = scale === "log";
  }

  getTicks(count = 6): number[] {
    if (this.ticks) return [...this.ticks];
    if (this.names.size > 0) return range(this.names.size);
    const [low, high] = this.span();
    if (!this.log) return roundValues([low, high], count);
    return range(Math.ceil(Math.log10(low)), Math.floor(Math.log10(high)) + 1).map(
      (power) => 10 ** power,
    );
  }

  setTicks(caller: string, args: unknown[]): void {
    const { ticks, labels, rotation, minor } = readArguments(caller, args, TICKS, 2);
    if (minor) return;
    if (ticks !== undefined) {
      this.ticks = [...this.place(caller, ticks)];
      this.labels = undefined;
      if (!this.ticks.every(Number.isFinite))
        throw new RangeError(`${caller}: each tick must be a finite number.`);
      const [first, last] = limitsOf([this.ticks]);
      this.ends = this.ends.map((end, k) =>
        end === undefined ? end : k ? Math.max(end, last) : Math.min(end, first),
      );
    }
    this.setTickLabels(caller, [{ labels, rotation }]);
  }

  setTickLabels(caller: string, args: unknown[]): void {
    const { labels, rotation, minor } = readArguments(caller, args, TICK_LABELS, 1);
    if (minor) return;
    if (rotation !== undefined) this.rotation = degreesOf(rotation);
    if (labels === undefined) return;
    const texts = textsOf(caller, labels);
    this.hideLabels = texts.length === 0;
    if (this.hideLabels) return;
    if (!this.ticks && this.names.size === 0)
      throw new RangeError(
        `${caller}: the labels need places. Set the ticks too, as in ax.set${this.channel.toUpperCase()}ticks([0, 1], ["a", "b"]).`,
      );
    this.ticks = this.getTicks();
    if (texts.length !== this.ticks.length)
      throw new RangeError(
        `${caller}: there are ${this.ticks.length} ticks, but ${texts.length} labels.`,
      );
    this.labels = texts;
  }

  extent(): Extent {
    const [low, high] = this.span();
    const reaches = this.sources.flatMap((source) => source());
    const { whole } = extentOf(reaches.flatMap(({ values, isIndex }) => (isIndex ? [] : values)));
    return {
      low,
      high,
      whole: whole && high - low >= 2,
      dates: this.dates,
      reversed: this.reversed,
    };
  }

  look(): AxisLook {
    const { rotation, hideLabels } = this;
    if (!this.ticks && this.names.size === 0) return { rotation, hideLabels };
    const [ticks, names] = [this.getTicks(), [...this.names.keys()]];
    const automatic =
      names.length > 0
        ? ticks.map((tick) => textOf(names[tick]))
        : distinctNumbers(ticks).map(withMinusSigns);
    return {
      rotation,
      hideLabels,
      ticks,
      labels: this.labels ?? (this.dates ? undefined : automatic),
    };
  }
}

export function degreesOf(rotation: number | string): number {
  return typeof rotation === "number" ? rotation : rotation === "vertical" ? 90 : 0;
}
