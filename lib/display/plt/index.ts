// matplotlib's pyplot: each call acts on the current figure or on its current axes.
import type { NDArray } from "../../array/ndarray";
import { readImage } from "../../data/arrays/image";
import { FuncAnimation } from "./animation";
import { Artist } from "./artist";
import type { Axes } from "./axes";
import type { Axes3D } from "./axes-3d";
import { type Cmap, CMAPS, colourOf, getCmap, ListedColormap } from "./colours";
import { type Data, numbersOf } from "./data";
import { Figure, open, showAll, type SubplotCall } from "./figure";
import { GridSpec } from "./grid-spec";
import type { ImshowOptions } from "./images";
import { type Options, readArguments } from "./keywords";
import { LINE, type LineOptions, linePart } from "./lines";
import { norms } from "./norm";
import { patches } from "./patches";
import { rc, rcParams } from "./rc";
import { FIGURE, subplots } from "./subplots";

export type { Artist, Axes, Axes3D, Figure };

const AXES_CALLS = [
  "plot",
  "semilogx",
  "semilogy",
  "loglog",
  "step",
  "stem",
  "scatter",
  "errorbar",
  "bar",
  "barh",
  "hist",
  "boxplot",
  "pie",
  "fillBetween",
  "fillBetweenx",
  "fill",
  "axhline",
  "axvline",
  "hlines",
  "vlines",
  "axline",
  "axhspan",
  "axvspan",
  "contour",
  "contourf",
  "clabel",
  "imshow",
  "pcolormesh",
  "pcolor",
  "text",
  "annotate",
  "arrow",
  "quiver",
  "legend",
  "axis",
  "grid",
  "tickParams",
  "twinx",
] as const;
const FIGURE_CALLS = [
  "gca",
  "clf",
  "suptitle",
  "caption",
  "colorbar",
  "savefig",
  "tightLayout",
  "subplotsAdjust",
] as const;

function gcf(): Figure {
  return ([...open].at(-1) ?? new Figure()).makeCurrent();
}

/** The method of this name, on whatever is current when it is called. */
function forward<Target, Name extends keyof Target & string>(
  current: () => Target,
  name: Name,
): Target[Name] {
  return ((...args: unknown[]) => {
    const target = current();
    const method = target[name];
    if (typeof method !== "function")
      throw new TypeError(
        `plt.${name}: the current axes are 3-D, and have no ${name}. Start another figure with plt.figure().`,
      );
    return method.apply(target, args);
  }) as Target[Name];
}

function forwardAll<Target, Name extends keyof Target & string>(
  current: () => Target,
  names: readonly Name[],
): Pick<Target, Name> {
  return Object.fromEntries(names.map((name) => [name, forward(current, name)])) as Pick<
    Target,
    Name
  >;
}

const gca = (): Axes => gcf().gca();

function figure(
  num?: number | string | Figure | Options<typeof FIGURE>,
  options?: Options<typeof FIGURE>,
): Figure {
  if (num instanceof Figure) return num.makeCurrent();
  const given = readArguments("figure", [num, options], FIGURE, 1);
  const existing =
    given.num === undefined ? undefined : [...open].find((own) => own.num === given.num);
  if (existing) return existing.makeCurrent();
  const made = new Figure(given.figsize);
  made.num = given.num;
  return made.makeCurrent();
}

const calls = {
  /** Starts a new figure, as in `plt.figure({ figsize: [8, 4] })`, or returns to the open one with this number. */
  figure,
  subplots,
  /**
   * Makes the axes at a place in a grid the current ones. The index counts from 1, row by row.
   * @example
   * plt.subplot(1, 2, 1);
   * plt.imshow(np.eye(3));
   */
  subplot: ((...args: unknown[]) => gcf().place("subplot", args)) as SubplotCall,
  /** Adds axes that fill the figure, as in `plt.axes({ projection: "3d" })`. */
  axes: ((options?: object) => gcf().place("axes", [1, 1, 1, options])) as SubplotCall,
  /** The current figure, which is made if there is none. */
  gcf,
  /** Makes these axes the current ones. */
  sca(axes: Axes | Axes3D): void {
    axes.figure.makeCurrent().current = axes;
  },
  /** Shows the open figures here, and closes them. The end of a cell does the same. */
  show: showAll as (options?: { block?: boolean }) => void,
  /** Closes the current figure without showing it. It also takes a figure, a figure's number, or "all". */
  close(which: Figure | number | string | undefined = [...open].at(-1)): void {
    for (const own of open)
      if (which === "all" || which === own || which === own.num) open.delete(own);
  },
  /** Clears the current axes. */
  cla: forward(gca, "clear"),
  /** Sets the title above the current axes. Text between two `$` is maths. */
  title: forward(gca, "setTitle"),
  /** Names the x axis. Text between two `$` is maths. */
  xlabel: forward(gca, "setXlabel"),
  /** Names the y axis. Text between two `$` is maths. */
  ylabel: forward(gca, "setYlabel"),
  /** Sets the ends of the x axis, as two numbers or a pair, and returns them. */
  xlim: forward(gca, "setXlim"),
  /** Sets the ends of the y axis, as two numbers or a pair, and returns them. */
  ylim: forward(gca, "setYlim"),
  /** Makes the x axis "linear" or "log". */
  xscale: forward(gca, "setXscale"),
  /** Makes the y axis "linear" or "log". */
  yscale: forward(gca, "setYscale"),
  /** Puts the ticks of the x axis at these values, with these labels. `{ rotation: 45 }` turns the labels. */
  xticks: forward(gca, "setXticks"),
  /** Puts the ticks of the y axis at these values, with these labels. */
  yticks: forward(gca, "setYticks"),
  /** Shows a matrix in a new figure, with its columns numbered along the top. */
  matshow(matrix: Data, options?: ImshowOptions): Artist {
    return figure().gca().matshow(matrix, options);
  },
  /** Reads an image as matplotlib does: a PNG from 0 to 1, any other from 0 to 255, and a grey one as a matrix. */
  imread(file: string): NDArray {
    const image = readImage(file);
    const [height, width, channels] = image.shape;
    const shaped = channels === 1 ? image.reshape(height, width) : image;
    return /\.png$/i.test(file) ? shaped.div(255) : shaped;
  },
  /** A line that belongs to no axes, to stand in a legend. */
  Line2D(x: Data, y: Data, options: LineOptions = {}): Artist {
    const style = readArguments("Line2D", [options], LINE);
    const [across, up] = [numbersOf("Line2D", "x", x), numbersOf("Line2D", "y", y)];
    return new Artist(
      linePart("Line2D", across, up, style, colourOf("Line2D", style.color ?? "C0")!),
      style.label,
    );
  },
  ...patches,
  ...norms,
  GridSpec,
  FuncAnimation,
  /** The colour maps, such as `plt.cm.viridis` and `plt.cm.RdBu_r`. */
  cm: { ...CMAPS, getCmap },
  getCmap,
  ListedColormap,
  /** Sets the colour map of later images. */
  setCmap(cmap: string | Cmap): void {
    rcParams["image.cmap"] = getCmap(cmap);
  },
  /** Makes later images grey. */
  gray(): void {
    rcParams["image.cmap"] = "gray";
  },
  rc,
  rcParams,
  /** A style has no effect: figures have psetbook's look. */
  style: { use() {} } as { use(style: string | readonly string[]): void },
};

/**
 * matplotlib's pyplot, with its names in camelCase and its keywords in a last object. Figures show at
 * `plt.show()`, or when the cell ends.
 * @example
 * plt.plot([1, 2, 3], [1, 4, 9], "ro-", { label: "squares" });
 * plt.xlabel("n");
 * plt.legend();
 * plt.show();
 */
export const plt: Pick<Axes, (typeof AXES_CALLS)[number]> &
  Pick<Figure, (typeof FIGURE_CALLS)[number]> &
  typeof calls = {
  ...forwardAll(gca, AXES_CALLS),
  ...forwardAll(gcf, FIGURE_CALLS),
  ...calls,
};
