// The names of matplotlib. Ours are the same in camel case, with the keywords in a last object, so the
// entries are made by rule. Every call is given every keyword here, and its type refuses the rest.
import { COLORMAPS } from "../../lib/display/charts/colormaps";
import { ALIASES, KEYWORDS, WITHOUT_EFFECT } from "../../lib/display/plt/keywords";
import type { Arguments, Entry, Names, Result } from "./entry";

const PYPLOT = "matplotlib.pyplot";
const LIMITS = "tuple<float, float>";

const snakeCase = (name: string): string =>
  name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
const camelCase = (name: string): string =>
  name.replace(/_(\w)/g, (_, letter) => letter.toUpperCase());

const KEPT = Object.keys({ ...KEYWORDS, ...ALIASES }).map(snakeCase);
const DROPPED = WITHOUT_EFFECT.map((name) => `~${snakeCase(name)}?: any`).join(", ");

/** The kind of each call's result, by its name and the parameters that it requires. */
type Calls = Record<string, Result>;

function entries(python: string, ours: string, calls: Calls): Entry[] {
  return Object.entries(calls).map(([call, result]) => {
    const [name, ...required] = call.split(" ");
    const keywords = KEPT.filter((keyword) => !required.includes(keyword)).map(
      (keyword) => `${keyword}?: any`,
    );
    const parameters = [
      ...required.map((own) => `${own}: any`),
      "*args: any",
      ...keywords,
      DROPPED,
    ];
    const written = [...required, "args", "keywords"].map((own) => `$${own}`);
    return [
      `${python}.${name}(${parameters.join(", ")})`,
      `${ours}.${camelCase(name)}(${written.join(", ")})`,
      result,
    ];
  });
}

/** Calls that return nothing, with commas between them. */
function plain(calls: string): Calls {
  return Object.fromEntries(calls.split(/,\s+/).map((call) => [call, "None"]));
}

/** Calls that change only the look, which the translation leaves out. */
function dropped(owner: string, names: string, keywords = ""): Entry[] {
  const parameters = [
    "~*args: any",
    ...(keywords.match(/\w+/g) ?? []).map((name) => `~${name}?: any`),
  ];
  return names.split(" ").map((name) => [`${owner}.${name}(${parameters.join(", ")})`, ""]);
}

const axesKind = ({ projection }: Arguments): string =>
  projection?.kind.literal === "3d" ? "Axes3D" : "Axes";

function subplotsKind({ args, nrows, ncols, squeeze, subplot_kw }: Arguments): string {
  const sizes = [nrows ?? args?.items?.[0], ncols ?? args?.items?.[1]];
  const axes = subplot_kw?.code.includes("3d") ? "Axes3D" : "Axes";
  // A size that is not written out is taken to be more than 1, as the code that indexes it must assume.
  const rank =
    squeeze?.kind.literal === false
      ? 2
      : sizes.filter((size) => size && size.kind.literal !== 1).length;
  return `tuple<Figure, ${[axes, `AxesRow<${axes}>`, `AxesGrid<${axes}>`][rank]}>`;
}

/** A PNG file is read as fractions, and any other as bytes. */
function imageKind({ fname }: Arguments): string {
  if (/\.png["`]/i.test(fname.code)) return "float array";
  return /\.(jpe?g|tiff?|gif)["`]/i.test(fname.code) ? "uint8 array" : "array";
}

const LINES = "list<Artist>";
const DRAWING: Calls = {
  plot: LINES,
  semilogx: LINES,
  semilogy: LINES,
  loglog: LINES,
  step: LINES,
  fill: LINES,
  "scatter x y": "Artist",
  "errorbar x y": "Artist",
  "bar x height": "Artist",
  "barh y width": "Artist",
  "hist x": "tuple<float array, float vector, list<Artist>>",
  // matplotlib returns its own containers from these, so their results are not translated.
  ...plain("boxplot x, pie x, stem, clabel, grid, tick_params"),
  legend: "Legend",
  "fill_between x y1": "Artist",
  "fill_betweenx y x1": "Artist",
  axhline: "Artist",
  axvline: "Artist",
  "hlines y xmin xmax": "Artist",
  "vlines x ymin ymax": "Artist",
  "axline xy1": "Artist",
  "axhspan ymin ymax": "Artist",
  "axvspan xmin xmax": "Artist",
  contour: "ContourSet",
  contourf: "ContourSet",
  "imshow X": "Artist",
  "matshow Z": "Artist",
  pcolormesh: "Artist",
  pcolor: "Artist",
  "text x y s": "Artist",
  "annotate text xy": "Artist",
  "arrow x y dx dy": "Artist",
  quiver: "Artist",
  axis: "tuple<float, float, float, float>",
  twinx: "Axes",
};

const FIGURE: Calls = {
  gca: "Axes",
  colorbar: "Colorbar",
  ...plain("clf, suptitle t, savefig fname"),
};
const SPACING = "left right top bottom wspace hspace pad h_pad w_pad rect";

const DECORATION: Calls = {
  set_xlim: LIMITS,
  set_ylim: LIMITS,
  get_xlim: LIMITS,
  get_ylim: LIMITS,
  get_figure: "Figure",
  get_xaxis: "AxisHandle",
  get_yaxis: "AxisHandle",
  get_legend_handles_labels: "tuple<list<Artist>, list<str>>",
  ...plain(`set_title label, set_xlabel xlabel, set_ylabel ylabel, set_xscale value, set_yscale value, set_xticks, set_yticks,
    set_xticklabels labels, set_yticklabels labels, set_aspect aspect, set_axis_off, invert_xaxis, invert_yaxis, clear`),
};

const SHAPES: Calls = {
  Rectangle: "Artist",
  Circle: "Artist",
  Ellipse: "Artist",
  Polygon: "Artist",
  Patch: "Artist",
};
const SETTINGS =
  "title xlabel ylabel xlim ylim xscale yscale xticks yticks xticklabels yticklabels aspect".split(
    " ",
  );

const LOOK_GROUPS = "font text axes lines legend grid xtick ytick animation savefig".split(" ");

const pyplot: Entry[] = [
  [`${PYPLOT}.show(~block?: any)`, "plt.show()"],
  [`${PYPLOT}.gca(*, projection: "3d")`, 'plt.axes({ projection: "3d" })', "Axes3D"],
  ...entries(PYPLOT, "plt", {
    ...DRAWING,
    ...FIGURE,
    figure: "Figure",
    gcf: "Figure",
    subplots: subplotsKind,
    subplot: axesKind,
    axes: axesKind,
    xlim: LIMITS,
    ylim: LIMITS,
    Line2D: "Artist",
    Rectangle: "Artist",
    Circle: "Artist",
    Polygon: "Artist",
    ...plain(
      "title label, xlabel xlabel, ylabel ylabel, xscale value, yscale value, xticks, yticks, close, cla, sca ax, gray, set_cmap cmap",
    ),
  }),
  [`${PYPLOT}.imread(fname: str)`, "plt.imread($fname)", imageKind],
  [`${PYPLOT}.figaspect(arg: number)`, "[4.8 / $arg, 4.8]", LIMITS],
  ...dropped(PYPLOT, "tight_layout subplots_adjust", SPACING),
  ...dropped(PYPLOT, "ion ioff draw minorticks_on"),
  ...dropped("matplotlib", "use"),
  ...dropped("matplotlib.style", "use"),
  ["matplotlib.rcParams", "plt.rcParams", "RcParams"],
  ["RcParams.__setitem__(key: str, value: any)", "$self[$key] = $value"],
  ["RcParams.update(settings: any)", "$self.update($settings)"],
  [
    'matplotlib.rc(group: "image"|"figure", *, cmap?: any, origin?: any, figsize?: any, ~dpi?: any, ~interpolation?: any)',
    "plt.rc($group, $keywords)",
  ],
  [
    `matplotlib.rc(~group: ${LOOK_GROUPS.map((group) => `"${group}"`).join("|")}, ~**settings: any)`,
    "",
  ],
];

const axes: Entry[] = [
  ...entries("Axes", "$self", {
    ...DRAWING,
    ...DECORATION,
    "add_patch p": "Artist",
    "add_artist a": "Artist",
    "set_visible b": "None",
  }),
  [`Axes.set(*, ${SETTINGS.map((name) => `${name}?: any`).join(", ")})`, "$self.set($keywords)"],
  ["Axes.transAxes", "$self.transAxes", "str"],
  ["Axes.transData", "$self.transData", "str"],
  ["Axes.spines", "$self.spines", "Spines"],
  ["Spines.__getitem__(side: str)", "$self[$side]", "Spine"],
  ...dropped("Legend", "draw_frame set_frame_on"),
  ...dropped("Spine", "set_visible set_color set_linewidth"),
  ["Axes3D.zaxis", "$self", "DepthAxis"],
  ...dropped("DepthAxis", "set_pane_color set_rotate_label"),
  ...entries("Axes3D", "$self", {
    ...DECORATION,
    set_zlim: LIMITS,
    axis: DRAWING.axis,
    plot: LINES,
    scatter: "Artist",
    "plot_surface X Y Z": "Artist",
    "plot_wireframe X Y Z": "Artist",
    ...plain("set_zlabel zlabel, set_zticks, view_init, legend, grid, tick_params"),
  }),
  ["mpl_toolkits.mplot3d.Axes3D(fig: Figure)", '$fig.addSubplot({ projection: "3d" })', "Axes3D"],
  ...["Axes", "Axes3D"].flatMap((owner): Entry[] => [
    [`${owner}.figure`, "$self.figure", "Figure"],
    [`${owner}.xaxis`, "$self.xaxis", "AxisHandle"],
    [`${owner}.yaxis`, "$self.yaxis", "AxisHandle"],
    [`${owner}.cla()`, "$self.clear()"],
    ...dropped(owner, "set_facecolor set_axisbelow minorticks_on label_outer"),
  ]),
  ...entries(
    "AxisHandle",
    "$self",
    plain(
      "set_ticks, set_ticklabels, set_visible, set_ticks_position, tick_top, tick_bottom, grid",
    ),
  ),
  // A locator only chooses where the ticks go, so the automatic ones serve.
  ["matplotlib.ticker.MaxNLocator(~nbins?: any, ~integer?: any)", "null", "Locator"],
  ["matplotlib.ticker.NullLocator()", "null", "NullLocator"],
  ["AxisHandle.set_major_locator(~locator: Locator)", ""],
  ["AxisHandle.set_major_locator(~locator: NullLocator)", "$self.setTicks([])"],
  ...dropped("AxisHandle", "set_label_position set_pane_color"),
];

/** A kind in which `A` stands for the class of the receiver's axes. */
const withAxes =
  (kind: string): Result =>
  ({ self }) =>
    kind.replace(/\bA\b/, self.kind.of?.[0].is ?? "Axes");

/** What `subplots` returns for several axes. */
const lists: Entry[] = [
  ["AxesRow.__getitem__(i: natural)", "$self[$i]", withAxes("A")],
  ["AxesRow.__getitem__(i: int)", "$self.at($i)", withAxes("A")],
  ["AxesRow.__iter__()", "$self", withAxes("list<A>")],
  ["AxesGrid.__getitem__(i: natural, j: natural)", "$self[$i][$j]", withAxes("A")],
  ["AxesGrid.__getitem__(i: int, j: int)", "$self.at($i).at($j)", withAxes("A")],
  ["AxesGrid.__getitem__(i: natural)", "$self[$i]", withAxes("AxesRow<A>")],
  ["AxesGrid.__getitem__(i: int)", "$self.at($i)", withAxes("AxesRow<A>")],
  ["AxesGrid.__iter__()", "$self", withAxes("list<AxesRow<A>>")],
  ...["AxesRow", "AxesGrid"].flatMap((owner): Entry[] => [
    [`${owner}.__len__()`, "$self.length", "natural"],
    [`${owner}.flat`, "$self.flat()", withAxes("list<A>")],
    [`${owner}.ravel()`, "$self.ravel()", withAxes("list<A>")],
    [`${owner}.flatten()`, "$self.flatten()", withAxes("list<A>")],
  ]),
];

const GRID_SPEC = "nrows: int, ncols: int, ~**spacing: any";

const figures: Entry[] = [
  ['Figure.gca(*, projection: "3d")', '$self.addSubplot({ projection: "3d" })', "Axes3D"],
  ["Figure.set_size_inches(w: any, h?: any, ~forward?: any)", "$self.setSizeInches($w, $h)"],
  ...entries("Figure", "$self", {
    ...FIGURE,
    add_subplot: axesKind,
    get_axes: "list<Axes>",
    ...plain("delaxes ax, show"),
  }),
  ["Figure.canvas", "$self", "Canvas"],
  ["Canvas.__setattr__(~name: str, ~value: any)", ""],
  ["Canvas.draw()", ""],
  [`Figure.add_gridspec(${GRID_SPEC})`, "plt.GridSpec($nrows, $ncols)", "GridSpec"],
  [`matplotlib.gridspec.GridSpec(${GRID_SPEC})`, "plt.GridSpec($nrows, $ncols)", "GridSpec"],
  ["GridSpec.__getitem__(*index: int|slice)", "$self.at($index)", "SubplotSpec"],
  ["Figure.axes", "$self.axes", "list<Axes>"],
  ...dropped("Figure", "tight_layout subplots_adjust set_facecolor set_dpi", SPACING),
  ...entries("Colorbar", "$self", plain("set_label label")),
  ...entries("Artist", "$self", {
    get_color: "str",
    get_label: "str",
    ...plain("set_label s, remove"),
  }),
  ["ContourSet.levels", "$self.levels", "float vector"],
  ["ContourSet.get_facecolor()", "$self.getFacecolor()", "list<list<float>>"],
  [
    "matplotlib.animation.FuncAnimation(fig: Figure, func: any, frames: int|iterable<any>, init_func?: any, fargs?: any, *, ~interval?: any, ~repeat?: any, ~repeat_delay?: any, ~blit?: any)",
    "plt.FuncAnimation($fig, $func, { frames: $frames, initFunc: $init_func, fargs: $fargs })",
    "Animation",
  ],
  ...entries("matplotlib.patches", "plt", SHAPES),
  ...entries("matplotlib.lines", "plt", { Line2D: "Artist" }),
];

const colours: Entry[] = [
  ...COLORMAPS.filter((name) => !name.startsWith("blues")).map((name): Entry => [
    `matplotlib.cm.${name}`,
    `plt.cm.${name}`,
    "Colormap",
  ]),
  ["matplotlib.cm.get_cmap(name?: any, lut?: int)", "plt.getCmap($name, $lut)", "Colormap"],
  [
    "matplotlib.colors.ListedColormap(colors: any, ~name?: any)",
    "plt.ListedColormap($colors)",
    "Colormap",
  ],
  [
    "matplotlib.colors.Normalize(vmin?: any, vmax?: any)",
    "plt.Normalize({ vmin: $vmin, vmax: $vmax })",
    "Norm",
  ],
  [
    "matplotlib.colors.LogNorm(vmin?: any, vmax?: any)",
    "plt.LogNorm({ vmin: $vmin, vmax: $vmax })",
    "Norm",
  ],
  ["Norm.__call__(value: number)", "$self.fraction($value)", "float"],
  ["Colormap.__call__(X: number)", "$self($X)", "list<float>"],
  ["Colormap.__call__(X: vector|list<number>)", "$self($X)", "list<list<float>>"],
  ["Colormap.colors", "$self.colors", "list<list<float>>"],
  ["Colormap.N", "$self.N", "natural"],
];

export const MATPLOTLIB: Names = {
  entries: [...pyplot, ...axes, ...lists, ...figures, ...colours],
  classes: {
    Figure: { type: "Figure" },
    Axes: { type: "Axes" },
    Axes3D: { type: "Axes3D" },
    Artist: { type: "Artist" },
    ContourSet: { extends: "Artist" },
    Animation: {},
    Legend: {},
    AxesRow: {},
    AxesGrid: {},
    AxisHandle: {},
    DepthAxis: {},
    Locator: {},
    NullLocator: {},
    Canvas: {},
    GridSpec: {},
    SubplotSpec: {},
    Spines: {},
    Spine: {},
    Colorbar: {},
    Colormap: {},
    Norm: {},
    RcParams: {},
  },
  aliases: {
    pylab: PYPLOT,
    "matplotlib.pylab": PYPLOT,
    [`${PYPLOT}.cm`]: "matplotlib.cm",
    [`${PYPLOT}.style`]: "matplotlib.style",
    [`${PYPLOT}.rc`]: "matplotlib.rc",
    [`${PYPLOT}.rcParams`]: "matplotlib.rcParams",
    [`${PYPLOT}.get_cmap`]: "matplotlib.cm.get_cmap",
    [`${PYPLOT}.Normalize`]: "matplotlib.colors.Normalize",
    [`${PYPLOT}.GridSpec`]: "matplotlib.gridspec.GridSpec",
    [`${PYPLOT}.MaxNLocator`]: "matplotlib.ticker.MaxNLocator",
    [`${PYPLOT}.NullLocator`]: "matplotlib.ticker.NullLocator",
    "matplotlib.image.imread": `${PYPLOT}.imread`,
    "mpl_toolkits.mplot3d.axes3d.Axes3D": "mpl_toolkits.mplot3d.Axes3D",
  },
};
