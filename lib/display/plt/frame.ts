// What flat and 3-D axes have in common: a title, axes with limits and ticks, a legend, and artists.
import { checkValue, oneOf, positive } from "../../core/options";
import type { ColourBar, Key } from "../charts/plot";
import { asHandle } from "../handles";
import { isList } from "../values";
import { Artist, type Part } from "./artist";
import { Axis, degreesOf, type TickOptions, type XLimitOptions, type YLimitOptions } from "./axis";
import { AxisHandle } from "./axis-handle";
import { type Colour, CYCLE } from "./colours";
import { type Data, type Label, textOf, textsOf, tupleOf } from "./data";
import type { Figure } from "./figure";
import { type Options, readArguments, split } from "./keywords";

const LEGEND = ["handles", "labels", "title", "ncols", "facecolor", "edgecolor"] as const;
const GRID = [
  "visible",
  "which",
  "axis",
  "color",
  "linestyle",
  "linewidth",
  "alpha",
  "zorder",
] as const;
const TICK_PARAMS = [
  "axis",
  "which",
  "rotation",
  "labelbottom",
  "labelleft",
  "labeltop",
  "bottom",
  "top",
  "left",
  "right",
  "color",
  "labelcolor",
  "width",
] as const;
const TITLE = ["color", "x", "y", "rotation", "horizontalalignment", "verticalalignment"] as const;

export type LegendOptions = Options<typeof LEGEND>;
export type TitleOptions = Options<typeof TITLE>;
type GridOptions = Options<typeof GRID>;
type ScaleOptions = Options<["base"]>;
type Limits = [number, number];

export function titleOf(caller: string, label: Label, options: object): string {
  readArguments(caller, [options], TITLE);
  return textOf(label);
}

/** A rectangle of the figure, as fractions of it from the top left. */
export type Slot = Record<"left" | "top" | "width" | "height", number>;

/** Everything about a pair of axes that is not its own axis or an artist. */
export interface Decoration {
  titles: { top?: string; x?: string; y?: string; z?: string };
  legend?: { title?: string; keys: Key[] };
  colourBar?: ColourBar;
  grid: { x?: boolean; y?: boolean };
  hidden: { x?: boolean; y?: boolean; frame?: boolean };
  isEqualAspect?: boolean;
  hasTicksOnTop?: boolean;
}

export abstract class Frame {
  /** @internal */
  x = new Axis("x");
  /** @internal */
  y = new Axis("y");
  /** @internal */
  decoration: Decoration = { titles: {}, grid: {}, hidden: {} };
  /** @internal */
  readonly slot: Slot;
  readonly figure: Figure;
  readonly xaxis = new AxisHandle(this, "x");
  readonly yaxis = new AxisHandle(this, "y");
  /** It has no effect: the background is white. */
  readonly setFacecolor: (color: Colour) => void = () => {};
  private drawn: Artist[] = [];
  private coloursUsed = { lines: 0, areas: 0 };

  /** @internal */
  constructor(figure: Figure, slot: Slot, shared: { x?: Frame; y?: Frame } = {}) {
    [this.figure, this.slot] = [figure, slot];
    for (const channel of ["x", "y"] as const) {
      this[channel] = shared[channel]?.[channel] ?? this[channel];
      this[channel].sources.push(() => this.artists.flatMap(({ part }) => part[channel] ?? []));
    }
    asHandle(this);
  }

  /** @internal */
  get artists(): Artist[] {
    return this.drawn.filter((artist) => !artist.isRemoved);
  }

  /** @internal */
  add(part: Part, label?: unknown): Artist {
    return this.addArtist(new Artist(part, label));
  }

  /** Adds a shape such as `plt.Circle([0, 0], 1)`. */
  addArtist<T extends Artist>(artist: T): T {
    if (!(artist instanceof Artist))
      throw new TypeError("addArtist: pass a shape, such as plt.Circle([0, 0], 1).");
    this.drawn.push(artist);
    return artist;
  }

  /**
   * Lines take their turns at the colours apart from points, bars and areas, as in matplotlib.
   * @internal
   */
  nextColour(kind: "lines" | "areas"): string {
    return CYCLE[this.coloursUsed[kind]++ % CYCLE.length];
  }

  /** Removes everything that was drawn, with the titles, limits and ticks. */
  clear(): void {
    this.drawn = [];
    this.decoration = { titles: {}, grid: {}, hidden: {} };
    this.coloursUsed = { lines: 0, areas: 0 };
    for (const axis of [this.x, this.y]) if (axis.sources.length === 1) axis.reset();
  }

  getFigure(): Figure {
    return this.figure;
  }

  /** Sets the title above the axes. Text between two `$` is maths. */
  setTitle(label: Label, options: TitleOptions = {}): void {
    this.decoration.titles.top = titleOf("title", label, options);
  }

  /** Names the x axis. Text between two `$` is maths. */
  setXlabel(label: Label, options: TitleOptions = {}): void {
    this.decoration.titles.x = titleOf("xlabel", label, options);
  }

  /** Names the y axis. Text between two `$` is maths. */
  setYlabel(label: Label, options: TitleOptions = {}): void {
    this.decoration.titles.y = titleOf("ylabel", label, options);
  }

  /** Sets the ends of the x axis, as two numbers or a pair, and returns them. `null` leaves an end automatic. */
  setXlim(
    left?: Data | string | null | XLimitOptions,
    right?: Data | string | null | XLimitOptions,
  ): Limits {
    const limits = this.x.setLimits("xlim", [left, right]);
    return left === undefined ? limits : asHandle(limits);
  }

  /** Sets the ends of the y axis, as two numbers or a pair, and returns them. `null` leaves an end automatic. */
  setYlim(
    bottom?: Data | string | null | YLimitOptions,
    top?: Data | string | null | YLimitOptions,
  ): Limits {
    const limits = this.y.setLimits("ylim", [bottom, top]);
    return bottom === undefined ? limits : asHandle(limits);
  }

  getXlim(): Limits {
    return this.x.getLimits();
  }

  getYlim(): Limits {
    return this.y.getLimits();
  }

  /** @param scale "linear" or "log" */
  setXscale(scale: string, options: ScaleOptions = {}): void {
    this.x.setScale("xscale", scale, options);
  }

  /** @param scale "linear" or "log" */
  setYscale(scale: string, options: ScaleOptions = {}): void {
    this.y.setScale("yscale", scale, options);
  }

  /** Puts the ticks of the x axis at these values, with these labels. `[]` removes them. */
  setXticks(ticks: Data | TickOptions, labels?: Data | TickOptions, options?: TickOptions): void {
    this.x.setTicks("xticks", [ticks, labels, options]);
  }

  /** Puts the ticks of the y axis at these values, with these labels. `[]` removes them. */
  setYticks(ticks: Data | TickOptions, labels?: Data | TickOptions, options?: TickOptions): void {
    this.y.setTicks("yticks", [ticks, labels, options]);
  }

  setXticklabels(labels: Data, options?: TickOptions): void {
    this.x.setTickLabels("setXticklabels", [labels, options]);
  }

  setYticklabels(labels: Data, options?: TickOptions): void {
    this.y.setTickLabels("setYticklabels", [labels, options]);
  }

  /** Turns or hides the ticks' labels. Its other options have no effect. */
  tickParams(
    axis?: string | Options<typeof TICK_PARAMS>,
    options?: Options<typeof TICK_PARAMS>,
  ): void {
    const given = readArguments("tickParams", [axis, options], TICK_PARAMS, 1);
    for (const channel of channelsOf(given.axis)) {
      const isShown = channel === "x" ? given.labeltop || given.labelbottom : given.labelleft;
      if (isShown !== undefined) this[channel].hideLabels = !isShown;
      if (given.rotation !== undefined) this[channel].rotation = degreesOf(given.rotation);
    }
    this.decoration.hasTicksOnTop = given.labeltop ?? this.decoration.hasTicksOnTop;
  }

  getXaxis(): AxisHandle {
    return this.xaxis;
  }

  getYaxis(): AxisHandle {
    return this.yaxis;
  }

  setAxisOff(): void {
    this.axis("off");
  }

  invertXaxis(): void {
    this.x.reversed = !this.x.reversed;
  }

  invertYaxis(): void {
    this.y.reversed = !this.y.reversed;
  }

  /**
   * @param aspect "equal" or 1 makes a unit as long on both axes, so that a circle is round. With
   * "auto" or any other ratio, the axes fill their space.
   */
  setAspect(aspect: string | number, options: Options<[]> = {}): void {
    readArguments("setAspect", [options], []);
    checkValue(
      "the aspect",
      aspect,
      typeof aspect === "number" ? positive : oneOf("equal", "auto"),
    );
    this.decoration.isEqualAspect = aspect === "equal" || aspect === 1;
  }

  /** Takes "equal", "off" or "tight", or the limits as `[xmin, xmax, ymin, ymax]`. Returns the limits. */
  axis(setting?: string | boolean | Data): [number, number, number, number] {
    if (isList(setting)) {
      const limits = tupleOf("axis", "the limits", setting, 4);
      this.setXlim(limits.slice(0, 2));
      this.setYlim(limits.slice(2));
    } else if (setting !== undefined) {
      const word =
        setting === true ? "on" : setting === false ? "off" : String(setting).toLowerCase();
      checkValue(
        "axis: the setting",
        word,
        oneOf("on", "off", "equal", "scaled", "square", "image", "tight", "auto"),
      );
      if (word === "on" || word === "off") this.decoration.hidden.frame = word === "off";
      else this.setAspect(word === "tight" || word === "auto" ? "auto" : "equal");
    }
    const limits: [number, number, number, number] = [...this.getXlim(), ...this.getYlim()];
    return setting === undefined ? limits : asHandle(limits);
  }

  /** Shows or hides the grid. A light one is shown by default. */
  grid(visible?: boolean | GridOptions, options?: GridOptions): void {
    const given = readArguments("grid", [visible, options], GRID, 1);
    for (const channel of channelsOf(given.axis))
      this.decoration.grid[channel] = given.visible ?? true;
  }

  private get listed(): Artist[] {
    const artists = this.artists.filter(({ part }) => part.key);
    return artists.toSorted(
      (a, b) => Number(!!a.part.isListedLast) - Number(!!b.part.isListedLast),
    );
  }

  /** The artists that have a label, and their labels. */
  getLegendHandlesLabels(): [Artist[], string[]] {
    const handles = this.listed.filter(({ label }) => label && !label.startsWith("_"));
    return [handles, handles.map((handle) => handle.getLabel())];
  }

  /**
   * Shows a legend of what has been drawn with a `label`. It also takes a list of labels, in the
   * order of drawing, or a list of artists and their labels.
   * @example
   * plt.plot([1, 2, 3], { label: "train" });
   * plt.legend();
   */
  legend(
    first?: Data | LegendOptions,
    labels?: Data | LegendOptions,
    options?: LegendOptions,
  ): void {
    const [values, rest] = split([first, labels, options]);
    const given = readArguments(
      "legend",
      [...(values.length === 1 ? [undefined] : []), ...values, rest],
      LEGEND,
      2,
    );
    const texts = given.labels === undefined ? undefined : textsOf("legend", given.labels);
    const handles =
      given.handles?.flat() ?? (texts ? this.listed : this.getLegendHandlesLabels()[0]);
    const keys = handles.slice(0, texts?.length).flatMap((handle, k) => {
      if (!(handle instanceof Artist))
        throw new TypeError("legend: each handle must be what a plotting call returned.");
      const label = texts?.[k] ?? handle.getLabel();
      return handle.part.key && !label.startsWith("_") ? [{ ...handle.part.key, label }] : [];
    });
    if (keys.length === 0)
      console.warn('legend: nothing has a label yet. Draw with { label: "…" } first.');
    this.decoration.legend = {
      keys,
      title: given.title === undefined ? undefined : textOf(given.title),
    };
  }
}

function channelsOf(axis = "both"): ("x" | "y")[] {
  return axis === "both" ? ["x", "y"] : [axis as "x" | "y"];
}
