// A pair of axes, with matplotlib's plotting methods.
import type { NDArray } from "../../array/ndarray";
import { anything, checkOptions } from "../../core/options";
import {
  annotate,
  type AnnotateOptions,
  arrow,
  type ArrowOptions,
  text,
  type TextOptions,
} from "./annotations";
import {
  type AreaOptions,
  fill,
  fillBetween,
  type FillBetweenOptions,
  type FillBetweenxOptions,
  span,
  type SpanOptions,
} from "./areas";
import type { Artist } from "./artist";
import { SPINES } from "./axis-handle";
import { bar, type BarhOptions, type BarOptions } from "./bars";
import { contour, type ContourOptions, ContourSet } from "./contours";
import type { Data, Label, Scalar } from "./data";
import { errorbar, type ErrorbarOptions } from "./error-bars";
import { Frame } from "./frame";
import { imshow, type ImshowOptions, type MeshOptions, pcolormesh } from "./images";
import { type Options, readArguments } from "./keywords";
import { type LineOptions, plot, step, type StepOptions } from "./lines";
import { pie, type PieOptions } from "./pie";
import { boxplot, type BoxplotOptions } from "./boxplot";
import { hist, type HistOptions } from "./hist";
import { quiver, type QuiverOptions } from "./quiver";
import { scatter, type ScatterOptions } from "./scatter";
import {
  axline,
  type AxlineOptions,
  type HlineOptions,
  stem,
  type StemOptions,
  straightLines,
  type VlineOptions,
} from "./straight-lines";

/** A position on an axis, which may be a name. */
type Place = Data | string;
type ClabelOptions = Options<["fmt", "color"]>;

const SETTERS = {
  title: "setTitle",
  xlabel: "setXlabel",
  ylabel: "setYlabel",
  xlim: "setXlim",
  ylim: "setYlim",
  xscale: "setXscale",
  yscale: "setYscale",
  xticks: "setXticks",
  yticks: "setYticks",
  xticklabels: "setXticklabels",
  yticklabels: "setYticklabels",
  aspect: "setAspect",
} as const;

export class Axes extends Frame {
  /** Pass it as a text's `transform` to place the text by fractions of the axes. */
  readonly transAxes = "axes fraction";
  readonly transData = "data";
  /** The lines around the axes. Changing them has no effect. */
  readonly spines = SPINES;

  /**
   * Draws y against x as a line, as markers, or as both. The arguments are `y`, or `x, y`, then
   * perhaps a format such as "r--" or "bo", and then the options. Each column of a matrix is a line.
   * @example
   * const x = np.linspace(0, 6, 50);
   * plt.plot(x, np.sin(x), "r--", { label: "sine", lw: 2 });
   */
  plot(...args: (Data | string | LineOptions)[]): Artist[] {
    return plot(this, "plot", args);
  }

  /** `plot` with a logarithmic x axis. */
  semilogx(...args: (Data | string | LineOptions)[]): Artist[] {
    this.x.log = true;
    return plot(this, "semilogx", args);
  }

  /** `plot` with a logarithmic y axis. */
  semilogy(...args: (Data | string | LineOptions)[]): Artist[] {
    this.y.log = true;
    return plot(this, "semilogy", args);
  }

  /** `plot` with two logarithmic axes. */
  loglog(...args: (Data | string | LineOptions)[]): Artist[] {
    this.x.log = this.y.log = true;
    return plot(this, "loglog", args);
  }

  /** `plot` as a staircase. `where` is "pre", "mid" or "post". */
  step(...args: (Data | string | StepOptions)[]): Artist[] {
    return step(this, args);
  }

  /** Draws a marker at each point, on a line from the x axis. The arguments are `y`, or `x, y`. */
  stem(...args: (Data | string | StemOptions)[]): Artist {
    return stem(this, args);
  }

  /**
   * Draws a marker at each point. The option `c` is a colour, or a number for each point that the
   * colour map `cmap` turns into one, and `s` is the markers' area.
   * @param x shape (n)
   * @param y shape (n)
   * @example plt.scatter([1, 2, 3], [2, 1, 3], { c: [0, 1, 0], cmap: "coolwarm" });
   */
  scatter(
    x: Place | ScatterOptions,
    y?: Place,
    ...options: (Data | string | ScatterOptions)[]
  ): Artist {
    return scatter(this, [x, y, ...options]);
  }

  /**
   * Draws a line with error bars. `yerr` and `xerr` have the shape (), (n) or (2, n).
   * @example plt.errorbar([1, 2, 3], [2, 4, 5], { yerr: [0.5, 0.3, 0.8], fmt: "o-", capsize: 3 });
   */
  errorbar(x: Place, y: Place, ...options: (Data | string | null | ErrorbarOptions)[]): Artist {
    return errorbar(this, [x, y, ...options]);
  }

  /**
   * Draws vertical bars. To stack them, give the upper ones a `bottom`.
   * @param x names or positions, shape (n)
   * @param height shape (n)
   * @example plt.bar(["tree", "forest"], [0.78, 0.82], { color: "tab:green" });
   */
  bar(
    x: Place | BarOptions,
    height?: Data | BarOptions,
    ...options: (Data | BarOptions)[]
  ): Artist {
    return bar(this, "bar", "x", [x, height, ...options]);
  }

  /** Draws horizontal bars, the first at the bottom. To stack them, give the later ones a `left`. */
  barh(
    y: Place | BarhOptions,
    width?: Data | BarhOptions,
    ...options: (Data | BarhOptions)[]
  ): Artist {
    return bar(this, "barh", "y", [y, width, ...options]);
  }

  /**
   * Draws a histogram, and returns the bars' heights, the bins' edges and the artists.
   * @param x shape (n), or several samples as a list or as the columns of a matrix
   * @param bins how many bins (10), or their edges
   * @example
   * const [counts] = plt.hist([1, 2, 2, 3], { bins: 2 });
   * counts // [1, 3]
   */
  hist(
    x: Data,
    bins?: Data | HistOptions,
    ...options: (Data | HistOptions)[]
  ): [NDArray, NDArray, Artist[]] {
    return hist(this, [x, bins, ...options]);
  }

  /** Draws a box for each sample, which is a list of a list or a column of a matrix. */
  boxplot(x: Data, options?: BoxplotOptions): Artist[] {
    return boxplot(this, [x, options]);
  }

  /** Draws a pie chart, with a wedge for each value. */
  pie(x: Data, options?: PieOptions): Artist[] {
    return pie(this, [x, options]);
  }

  /**
   * Shades the area between two curves. The second is 0 by default.
   * @example plt.fillBetween([0, 1, 2], [1, 2, 1], [2, 4, 3], { alpha: 0.3 });
   */
  fillBetween(
    x: Data,
    y1: Data | FillBetweenOptions,
    y2?: Data | FillBetweenOptions,
    options?: FillBetweenOptions,
  ): Artist {
    return fillBetween(this, "fillBetween", "x", [x, y1, y2, options]);
  }

  /** Shades the area between two curves that run along the y axis. */
  fillBetweenx(
    y: Data,
    x1: Data | FillBetweenxOptions,
    x2?: Data | FillBetweenxOptions,
    options?: FillBetweenxOptions,
  ): Artist {
    return fillBetween(this, "fillBetweenx", "y", [y, x1, x2, options]);
  }

  /** Draws a filled polygon. */
  fill(x: Data, y: Data, color?: string | AreaOptions, options?: AreaOptions): Artist[] {
    return fill(this, [x, y, color, options]);
  }

  /** Draws a horizontal line across the axes. */
  axhline(y?: Place | HlineOptions, ...options: (Scalar | HlineOptions)[]): Artist {
    return straightLines(this, "axhline", "y", [y, ...options]);
  }

  /** Draws a vertical line across the axes. */
  axvline(x?: Place | VlineOptions, ...options: (Scalar | VlineOptions)[]): Artist {
    return straightLines(this, "axvline", "x", [x, ...options]);
  }

  /** Draws a horizontal line at each y, from `xmin` to `xmax`. */
  hlines(y: Place | HlineOptions, ...xminAndXmax: (Place | HlineOptions)[]): Artist {
    return straightLines(this, "hlines", "y", [y, ...xminAndXmax]);
  }

  /** Draws a vertical line at each x, from `ymin` to `ymax`. */
  vlines(x: Place | VlineOptions, ...yminAndYmax: (Place | VlineOptions)[]): Artist {
    return straightLines(this, "vlines", "x", [x, ...yminAndYmax]);
  }

  /** Draws an endless line through two points, or through one with a `slope`. */
  axline(xy1: Data, xy2: Data | AxlineOptions, options?: AxlineOptions): Artist {
    return axline(this, [xy1, xy2, options]);
  }

  /** Shades a horizontal strip across the axes. */
  axhspan(ymin: Place, ymax: Place, ...options: (Scalar | SpanOptions)[]): Artist {
    return span(this, "axhspan", "y", [ymin, ymax, ...options]);
  }

  /** Shades a vertical strip across the axes. */
  axvspan(xmin: Place, xmax: Place, ...options: (Scalar | SpanOptions)[]): Artist {
    return span(this, "axvspan", "x", [xmin, xmax, ...options]);
  }

  /**
   * Draws the lines along which Z is constant. The arguments are `Z` or `X, Y, Z`, where Z has a
   * row for each y and a column for each x. The option `levels` is a list of values, or a rough count.
   * @example
   * const [X, Y] = np.meshgrid(np.linspace(-2, 2, 30), np.linspace(-2, 2, 30));
   * plt.contour(X, Y, X.pow(2).add(Y.pow(2)), { levels: [1, 2], colors: "k" });
   */
  contour(...args: (Data | ContourOptions)[]): ContourSet {
    return contour(this, "contour", args);
  }

  /** Fills the bands between contours. It takes the arguments of `contour`. */
  contourf(...args: (Data | ContourOptions)[]): ContourSet {
    return contour(this, "contourf", args);
  }

  /** Writes each level's value on its contour. */
  clabel(contours: ContourSet, levels?: NDArray | ClabelOptions, options?: ClabelOptions): Artist {
    readArguments("clabel", [levels, options], ["levels", "fmt", "color"], 1);
    if (contours instanceof ContourSet) return this.add(contours.labels);
    throw new TypeError("clabel: pass what contour returned.");
  }

  /**
   * Shows a matrix through a colour map, or a colour image. Row 0 is at the top.
   * @param image shape (height, width), or (height, width, 3) with fractions from 0 to 1 or whole numbers to 255
   * @example plt.imshow(np.eye(4), { cmap: "gray" });
   */
  imshow(image: Data, cmap?: string | ImshowOptions, options?: ImshowOptions): Artist {
    return imshow(this, "imshow", [image, cmap, options]);
  }

  /** `imshow` with the columns numbered along the top. */
  matshow(matrix: Data, options?: ImshowOptions): Artist {
    this.xaxis.tickTop();
    return imshow(this, "matshow", [matrix, options]);
  }

  /** Colours a grid of cells, with row 0 at the bottom. The arguments are `Z` or `X, Y, Z`. */
  pcolormesh(...args: (Data | MeshOptions)[]): Artist {
    return pcolormesh(this, "pcolormesh", args);
  }

  /** The same as `pcolormesh`. */
  pcolor(...args: (Data | MeshOptions)[]): Artist {
    return pcolormesh(this, "pcolor", args);
  }

  /** Writes text at a point. `ha` and `va` align it. */
  text(x: Place, y: Place, content: Label, options?: TextOptions): Artist {
    return text(this, [x, y, content, options]);
  }

  /** Labels the point `xy`. With `xytext` and `arrowprops`, an arrow runs from the text to the point. */
  annotate(
    content: Label,
    xy: Data | AnnotateOptions,
    xytext?: Data | AnnotateOptions,
    options?: AnnotateOptions,
  ): Artist {
    return annotate(this, [content, xy, xytext, options]);
  }

  /** Draws an arrow from (x, y) to (x + dx, y + dy). */
  arrow(x: Scalar, y: Scalar, dx: Scalar, dy: Scalar, options?: ArrowOptions): Artist {
    return arrow(this, [x, y, dx, dy, options]);
  }

  /**
   * Draws a field of arrows from `x, y, u, v`. They are scaled to fit, unless the options are
   * `{ angles: "xy", scaleUnits: "xy", scale: 1 }`, which gives each its true length.
   */
  quiver(...args: (Data | QuiverOptions)[]): Artist {
    return quiver(this, args);
  }

  /** Adds a shape such as `plt.Rectangle([0, 0], 2, 1)`. */
  addPatch(patch: Artist): Artist {
    return this.addArtist(patch);
  }

  /** New axes in the same place, with the same x axis and a y axis of their own on the right. */
  twinx(): Axes {
    return this.figure.addTwin(this);
  }

  /** Calls several setters at once, as in `ax.set({ xlabel: "n", ylim: [0, 1] })`. */
  set(settings: { [K in keyof typeof SETTERS]?: Parameters<Frame[(typeof SETTERS)[K]]>[0] }): void {
    const names = Object.keys(SETTERS);
    checkOptions<object>(
      "set",
      settings,
      Object.fromEntries(names.map((name) => [name, anything])),
    );
    for (const [name, setter] of Object.entries(SETTERS)) {
      const value = (settings as Record<string, unknown>)[name];
      if (value !== undefined) Reflect.apply(this[setter], this, [value]);
    }
  }

  /** Hides the axes' ticks and frame, and with `false` also what was drawn on them. */
  setVisible(visible: boolean): void {
    if (!visible) this.clear();
    this.axis(visible);
  }
}
