// A figure: a grid of axes. It stays open until it is shown, which is at the latest when its cell ends.
import path from "node:path";
import { cellEndTasks, host } from "../../core/host";
import { checkValue, oneOf, positive } from "../../core/options";
import type { Figure as Charts } from "../charts/plot";
import { draw } from "../charts/show";
import { specsOf } from "../charts/spec";
import { Place } from "../figure";
import { asHandle } from "../handles";
import { type Text, textRule } from "../text";
import { compile, toSvgNow } from "../vega";
import type { Artist } from "./artist";
import { Axes } from "./axes";
import { Axes3D } from "./axes-3d";
import { type Data, type Label, textOf, tupleOf } from "./data";
import { Frame, titleOf, type TitleOptions } from "./frame";
import { MAX_AXES, slotOf } from "./grid-spec";
import { type Look, type Options, readArguments, split } from "./keywords";
import { chartsOf } from "./layout";
import { rcParams } from "./rc";
import { FORMATS, saveDrawing } from "./save";

const SUBPLOT = [
  "projection",
  "sharex",
  "sharey",
  "aspect",
  "xticks",
  "yticks",
  "facecolor",
] as const;
const COLORBAR = ["mappable", "ax", "label", "orientation", "ticks", "format", "extend"] as const;
const SAVEFIG = ["format", "facecolor", "edgecolor"] as const;

export type SubplotOptions = Options<typeof SUBPLOT>;
export type ColorbarOptions = Options<typeof COLORBAR>;
export type SavefigOptions = Options<typeof SAVEFIG>;
export type Spacing = Look &
  Partial<
    Record<
      "left" | "right" | "top" | "bottom" | "wspace" | "hspace" | "hPad" | "wPad" | "rect",
      unknown
    >
  >;

/** `(rows, columns, index)` or the three digits as one number, and then the options. */
export interface SubplotCall {
  (...args: [...place: Data[], options: SubplotOptions & { projection: "3d" }]): Axes3D;
  (...args: (Data | SubplotOptions)[]): Axes;
}

/** The figures that are not shown yet. The last is the current one. */
export const open = new Set<Figure>();

export function showAll(): void {
  for (const figure of [...open].sort((a, b) => a.serial - b.serial)) figure.show();
}

let figuresMade = 0;

export class Figure {
  /** @internal */
  readonly serial = figuresMade++;
  /** @internal */
  num?: number | string;
  /** @internal */
  current?: Frame;
  /** The axes in the order of their making. As in matplotlib, each colour bar has a place among them. */
  private made: Frame[] = [];
  private readonly bars = new Set<Frame>();
  private readonly twins = new Map<Frame, Frame>();
  private inches?: number[];
  private title?: string;
  private captionText?: Text;
  private shownIn?: number;

  /** @internal */
  constructor(figsize: unknown = rcParams["figure.figsize"]) {
    if (figsize) this.setSizeInches(figsize as Data);
    asHandle(this, () => open.has(this) || this.shownIn === host.cellCount() || this.show());
  }

  /** @internal */
  makeCurrent(): this {
    open.delete(this);
    this.num ??= 1 + Math.max(0, ...[...open].map(({ num }) => Number(num) || 0));
    open.add(this);
    cellEndTasks.add(showAll);
    return this;
  }

  private get frames(): Frame[] {
    return this.made.filter((frame) => !this.bars.has(frame));
  }

  get axes(): Axes[] {
    return [...this.made] as Axes[];
  }

  getAxes(): Axes[] {
    return this.axes;
  }

  /** The current axes, which are made if there are none. */
  gca(): Axes {
    return (this.current as Axes) ?? this.addSubplot();
  }

  /** Adds axes at a place in a grid, counted from 1. `{ projection: "3d" }` makes them three-dimensional. */
  readonly addSubplot = ((...args: unknown[]) => this.place("addSubplot", args)) as SubplotCall;

  /**
   * `addSubplot` always adds axes, and other callers get those that are in the place already.
   * @internal
   */
  place(caller: string, args: unknown[]): Frame {
    const [place, options] = split(args);
    const [slot, given] = [slotOf(caller, place), readArguments(caller, [options], SUBPLOT)];
    const isSame = (frame: Frame): boolean => JSON.stringify(frame.slot) === JSON.stringify(slot);
    const existing =
      caller !== "addSubplot" && !given.projection ? this.frames.find(isSame) : undefined;
    if (existing) return (this.current = existing);
    const [x, y] = [given.sharex, given.sharey].map((other) => {
      if (!other) return undefined;
      if (other instanceof Frame) return other;
      throw new TypeError(`${caller}: sharex and sharey take the axes to share with.`);
    });
    const frame = this.adopt(new (given.projection === "3d" ? Axes3D : Axes)(this, slot, { x, y }));
    if (given.aspect) frame.setAspect(given.aspect);
    if (given.xticks) frame.setXticks(given.xticks);
    if (given.yticks) frame.setYticks(given.yticks);
    return frame;
  }

  private adopt<T extends Frame>(frame: T): T {
    if (this.frames.length >= MAX_AXES)
      throw new RangeError(`plt: a figure has at most ${MAX_AXES} axes.`);
    this.made.push(frame);
    return (this.current = frame);
  }

  /** @internal */
  addTwin(axes: Axes): Axes {
    if ([...this.twins].flat().includes(axes))
      throw new RangeError("twinx: these axes have a second y axis already.");
    const twin = this.adopt(new Axes(this, axes.slot, { x: axes }));
    this.twins.set(axes, twin);
    return twin;
  }

  delaxes(axes: Axes): void {
    this.made = this.made.filter((frame) => frame !== axes);
    if (this.current === axes) this.current = this.frames.at(-1);
  }

  /** Removes all the axes and the title. */
  clf(): void {
    this.made = [];
    this.current = this.title = undefined;
  }

  /** Sets a title above all the axes. */
  suptitle(label: Label, options: TitleOptions = {}): void {
    this.title = titleOf("suptitle", label, options);
  }

  /** Sets the Markdown beneath the figure, which the PDF numbers. matplotlib has no such call. */
  caption(markdown: Text): void {
    checkValue("caption: the text", markdown, textRule);
    this.captionText = markdown;
  }

  /** Shows the scale of colours of an image, a scatter plot or contours. By default it takes the latest one. */
  colorbar(
    mappable?: Artist | ColorbarOptions,
    options?: ColorbarOptions,
  ): { setLabel(label: Label, options?: TitleOptions): void } {
    const given = readArguments("colorbar", [mappable, options], COLORBAR, 1);
    const drawn = [...this.frames, this.gca()].flatMap((frame) => frame.artists);
    const artist = (given.mappable as Artist) ?? drawn.findLast(({ part }) => part.bar);
    if (!artist?.part?.bar)
      throw new TypeError(
        "colorbar: nothing has a colour map. First call imshow, contourf, or scatter with values for c.",
      );
    const owner = this.frames.find((frame) => frame.artists.includes(artist));
    const beside =
      [given.ax].flat(2).findLast((frame) => frame instanceof Frame) ?? owner ?? this.gca();
    const bar = { ...artist.part.bar, title: textOf(given.label) || undefined };
    beside.decoration.colourBar = bar;
    const placeholder = new Axes(this, beside.slot, {});
    this.bars.add(placeholder);
    this.made.push(placeholder);
    return asHandle({
      setLabel: (label, style = {}) => void (bar.title = titleOf("setLabel", label, style)),
    });
  }

  /** Sets the width and the height, at 72 pixels an inch. A figure wider than the page is narrowed. */
  setSizeInches(width: Data, height?: number): void {
    const inches = tupleOf("figure", "figsize", height === undefined ? width : [width, height], 2);
    for (const side of inches) checkValue("figure: each side of figsize", side, positive);
    this.inches = inches;
  }

  /** It has no effect, since the layout is always tight. */
  readonly tightLayout: (options?: Spacing) => void = () => {};

  /** It has no effect, since the spacing is automatic. */
  readonly subplotsAdjust: (options?: Spacing) => void = () => {};

  private charts(): Charts {
    return chartsOf(this.frames, this.twins, this.inches, this.title);
  }

  /** Writes the figure to a PNG, SVG, PDF or JPEG file, as its name says. */
  savefig(file: string, options: SavefigOptions = {}): void {
    const ending = path.extname(file).slice(1).toLowerCase();
    const { format = ending || "png" } = readArguments("savefig", [options], SAVEFIG);
    checkValue("savefig: the format", format, oneOf(...FORMATS));
    if (this.frames.length === 0)
      throw new RangeError(
        "savefig: the figure is empty. Call savefig before plt.show(), in the cell that draws.",
      );
    const svg = toSvgNow(compile(specsOf(this.charts())(false)));
    saveDrawing(ending ? file : `${file}.${format}`, format, svg);
  }

  /** Shows the figure here, and closes it. */
  show(): void {
    open.delete(this);
    if (this.frames.length === 0) return;
    this.shownIn = host.cellCount();
    // The marks are made now, so that later changes to the figure leave this picture as it is.
    const drawing = draw(this.charts());
    void new Place(this.captionText).fill(() => drawing);
  }
}
