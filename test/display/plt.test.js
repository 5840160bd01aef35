const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { afterEach, describe, test } = require("node:test");
const { Resvg } = require("@resvg/resvg-js");
const {
  DataFrame,
  barChart,
  heatmap,
  lineChart,
  np,
  plotFrame,
  plt,
  readImage,
  tex,
} = require("psetbook");
const { showValue } = require("../../dist/lib/display/value");
const { folderWith, readText } = require("../support/files");
const answers = require("./matplotlib-answers.json");
const {
  axesIn,
  figure,
  SPEC,
  groups,
  linesIn,
  placesIn,
  shown,
  svgOf,
  textsIn,
  textsOf,
} = require("./svg");

afterEach(() => plt.close("all"));

function assertNear(actual, expected, tolerance, what) {
  const [a, b] = [actual, expected].map((list) => list.flat(2));
  assert.ok(
    a.length === b.length && a.every((value, k) => Math.abs(value - b[k]) <= tolerance),
    `${what}: ${JSON.stringify(actual)}, not ${JSON.stringify(expected)}`,
  );
}

/** The picture's colours at points, placed by the axes' limits and the size of their frame. */
function coloursAt(svg, [left, right, bottom, top], points) {
  const [x0, y0] = placesIn(svg)[0];
  const [, across, down] = /class="background"[^>]* d="M[\d.]+,[\d.]+h(\d+)v(\d+)/.exec(svg);
  const { pixels, width } = new Resvg(svg, { font: { loadSystemFonts: false } }).render();
  return points.map(([x, y]) => {
    const row = Math.floor(y0 + (down * (y - top)) / (bottom - top));
    const at = 4 * (row * width + Math.floor(x0 + (across * (x - left)) / (right - left)));
    return [...pixels.subarray(at, at + 3)];
  });
}

describe("limits, counts, levels and colours are matplotlib's", () => {
  const lines = readText(__dirname, "matplotlib-cases.txt").trim().split("\n").slice(1);
  lines.forEach((line, k) =>
    test(line, async () => {
      const [calls, points] = line.split(" @ ");
      let numbers = [];
      for (const [, name, args] of calls.matchAll(/(\w+)\((.*?)\)/g)) {
        const result = plt[name](...JSON.parse(`[${args}]`));
        if (name === "hist") numbers = [...result[0].data, ...result[1].data];
        if (name.startsWith("contour")) numbers = [...result.levels.data];
      }
      const limits = plt.axis();
      assertNear(limits, answers[k].limits, 1e-9, "the limits");
      assertNear(numbers, answers[k].numbers ?? [], 1e-9, "the results");
      if (!points) return;
      const svg = await svgOf(() => plt.grid(false));
      assertNear(coloursAt(svg, limits, JSON.parse(points)), answers[k].colours, 14, "the colours");
    }),
  );
});

test("a line runs through a copy of its points, and breaks at NaN", async () => {
  const svg = await svgOf(() => {
    const y = np.array([1, 3, NaN, 2, 5]);
    plt.plot([4, 0, 1, 2, 3], y);
    y.set(0, 99);
  });
  assertNear(linesIn(svg), [4, 1, 0, 3, 2, 2, 3, 5], 0.03, "the points");
  assert.equal(groups(svg, "mark-line").length, 2);
  assert.ok(textsIn(svg).includes("Missing or infinite, and not drawn: 1 of 5"));
});

test("a series is drawn against its index, a frame by its columns, and times on a time axis", async () => {
  const df = new DataFrame({ a: [3, 1, 2], b: [10, 20, 40] }).sortValues("a");
  assertNear(linesIn(await svgOf(() => plt.plot(df["b"]))), [1, 20, 2, 40, 0, 10], 0.2, "a series");
  assertNear(
    linesIn(await svgOf(() => plt.plot([0, 1, 2], df))).map((line) => line[1]),
    [1, 2, 1, 40],
    0.2,
    "a frame",
  );
  plt.imshow(df.corr());
  assert.deepEqual(plt.axis(), [-0.5, 1.5, 1.5, -0.5]);
  plt.figure();
  plt.scatter(["1970-01-01 00:00:00", "1970-01-01 00:00:01"], df["a"].head(2), {
    c: df["b"].head(2),
  });
  assert.deepEqual(plt.xlim(), [-50, 1050]);
});

test("a frame's stacked bars add up, with negative values apart", () => {
  const df = new DataFrame({ a: [3, 1], b: [-2, 4], c: [7, -8] });
  // The bars run from -8 to 10, and the margin is a twentieth of that.
  assertNear(plotFrame(df, { kind: "bar", stacked: true }).getYlim(), [-8.9, 10.9], 1e-9, "bar");
  assertNear(plotFrame(df, { kind: "barh", stacked: true }).getXlim(), [-8.9, 10.9], 1e-9, "barh");
  assertNear(plotFrame(df, { kind: "bar" }).getYlim(), [-8.75, 7.75], 1e-9, "side by side");
  assert.throws(() => plotFrame(df, { stacked: true }), /only for the kinds/);
});

test("hundreds of calls keep each line and its colour", async () => {
  const svg = await svgOf(() => {
    for (let k = 0; k < 100; k++) plt.plot([0, 1], [0, k]);
  });
  const ends = linesIn(svg).map((line) => Math.round(line[1][1]) + 0);
  assert.deepEqual(
    ends.sort((a, b) => a - b),
    np.arange(100).toArray(),
  );
  assert.equal(
    new Set(groups(svg, "mark-line").map((line) => /stroke="(.*?)"/.exec(line)[1])).size,
    10,
  );
});

test("figures show in order, at show() or at the cell's end, unless they are closed", async () => {
  const outputs = await shown(() => {
    plt.title("first");
    plt.show();
    plt.title("closed");
    plt.close();
    plt.figure();
    plt.figure();
    plt.title("third");
    plt.figure(1);
    plt.title("second");
    plt.caption("A *caption*.");
    plt.figure();
  });
  assert.deepEqual(
    outputs.map(({ data }) => data["text/plain"]),
    ["Chart: first", "Chart: second", "A *caption*.", "Chart: third"],
  );
});

test("as a cell's value, what plotting returns prints nothing, and a figure shows once", async (t) => {
  const log = t.mock.method(console, "log", () => {});
  const outputs = await shown(() => {
    showValue(plt.plot([1, 2]));
    showValue(plt.hist([1, 2]));
    showValue(plt.xlim(0, 3));
    showValue(plt.gcf());
    showValue([1, 2].map((k) => lineChart([0, k])));
    showValue(plt.xlim());
  });
  assert.equal(outputs.length, 3);
  assert.deepEqual(
    log.mock.calls.map((call) => call.arguments),
    [[[0, 3]]],
  );
});

test("subplots gives axes in the grid's shape, and shared axes have the same limits", async () => {
  assert.equal(plt.subplots(3, 1)[1].length, 3);
  assert.deepEqual(plt.subplots({ squeeze: false })[1].shape, [1, 1]);
  const [, grid] = plt.subplots({ nrows: 2, ncols: 3, sharex: "col", sharey: true });
  grid[0][1].plot([0, 10], [0, 100]);
  grid[1][1].plot([20], [0]);
  assert.deepEqual(
    [grid[0][1].getXlim(), grid[0][0].getXlim(), grid[1][2].getYlim()],
    [
      [-1, 21],
      [0, 1],
      [-5, 105],
    ],
  );
  assert.equal(grid.ravel()[4], grid[1][1]);
  assert.equal(plt.subplot(232), grid[0][1]);
  assert.equal(plt.subplot(plt.GridSpec(2, 3).at(-1, 0)), grid[1][0]);
  assert.equal(plt.subplot(plt.GridSpec(2, 3).at(0, ":")), plt.subplot(2, 1, 1));
});

test("a legend names what is labelled, or what it is told, and a twin has its own y axis", async () => {
  const texts = await textsOf(() => {
    plt.plot([0, 1], { label: "left" });
    plt.plot([1, 0], { label: "_hidden" });
    plt.xlabel("epoch");
    plt.legend();
    plt.twinx().plot([0, 500]);
    plt.legend(["right"]);
  });
  for (const text of ["left", "right", "epoch", "500"]) assert.ok(texts.includes(text), text);
  assert.ok(!texts.includes("_hidden"));
});

test("a quiver in the axes' units ends at its vector's tip", async () => {
  const svg = await svgOf(() => {
    plt.quiver(1, 1, 3, -2, { angles: "xy", scaleUnits: "xy", scale: 1 });
    plt.axis([0, 5, -2, 2]);
  });
  const [[x, y], [[left, top]]] = [axesIn(svg), placesIn(groups(svg, "mark-symbol").at(-1))];
  assertNear([x.value(left), y.value(top)], [4, -1], 0.03, "the tip");
});

test("in 3-D, z runs up the page, x to the lower right, and y to the upper right", async () => {
  const svg = await svgOf(() =>
    plt.axes({ projection: "3d" }).scatter([0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]),
  );
  const [origin, ...tips] = placesIn(groups(svg, "mark-symbol").at(-1));
  const steps = tips.map(([x, y]) => [
    Math.sign(Math.round(x - origin[0])) + 0,
    Math.sign(origin[1] - y),
  ]);
  assert.deepEqual(steps, [
    [1, -1],
    [1, 1],
    [0, 1],
  ]);
});

test("savefig writes the format that the name gives, at once", () => {
  const folder = folderWith();
  plt.imshow([[[255, 0, 0]]]);
  plt.plot([1, 2]);
  for (const name of ["a", "a.svg", "a.pdf"]) plt.savefig(path.join(folder, name), { dpi: 300 });
  const image = readImage(path.join(folder, "a.png"));
  assert.ok(
    image
      .at(":", ":", 0)
      .sub(image.at(":", ":", 1))
      .eq(255)
      .mean() > 0.1,
  );
  assert.equal(linesIn(readText(folder, "a.svg")).length, 1);
  const pdf = fs.readFileSync(path.join(folder, "a.pdf"), "latin1");
  assert.ok(pdf.startsWith("xref", Number(/startxref\n(\d+)/.exec(pdf)[1])));
});

test("what would change the picture's meaning is an error that names the cause", () => {
  const mistakes = [
    [() => plt.plot([1, 2], [1, 2, 3]), /x has 2 values, but y has 3/],
    [() => plt.plot([1], "rq"), /"rq" is not a format/],
    [() => plt.plot([1], { colour: "r" }), /no option "colour"/],
    [() => plt.plot([1], { color: "reed" }), /"reed" is not a colour/],
    [() => plt.scatter([1, 2], [1, 2], { c: [1, 2, 3, 4, 5] }), /2 points, but c has 5/],
    [() => plt.hist([1, 2], { weight: [1, 5] }), /no option "weight"/],
    [() => plt.imshow([1, 2, 3]), /an image is height × width/],
    [() => plt.contour([0, 1], [0, 1, 2], np.ones([2, 3])), /a row for each y/],
    [() => plt.contour(np.eye(2), { levels: [1, 0] }), /ascending order/],
    [() => plt.xticks([0, 1], ["a"]), /2 ticks, but 1 labels/],
    [() => plt.gca().setXticklabels(["a"]), /the labels need places/],
    [() => plt.xscale("symlog"), /"linear" or "log"/],
    [() => plt.subplot(1, 2, 0), /counts from 1 to 2/],
    [() => plt.subplots(1e4, 1e4), /past the limit/],
    [() => plt.colorbar(), /nothing has a colour map/],
    [() => plt.boxplot([1, NaN]), /missing or infinite/],
    [() => plt.title("$\\nope$"), /Cannot set/],
    [() => plt.savefig("a.png"), /the figure is empty/],
  ];
  for (const [mistake, message] of mistakes) {
    assert.throws(mistake, message);
    plt.close("all");
  }
});

test("a name that means something to JavaScript or to vega is shown as text", async () => {
  const names = ["constructor", "if", "__proto__", "toString", "a\u2028b"];
  const charts = [
    () => barChart(names, [1, 2, 3, 4, 5], { title: "constructor", xTitle: "if" }),
    () => heatmap([[1, 2, 3, 4, 5]], { xLabels: names, colorTitle: "valueOf" }),
    () => [
      plt.bar(names, 1, { label: "if" }),
      plt.legend({ title: "toString" }),
      plt.text(0, 0, "if"),
    ],
  ];
  for (const draw of charts) {
    const texts = (await textsOf(draw)).map((text) => text.replace("\u200b", ""));
    for (const name of names.slice(0, 4)) assert.ok(texts.includes(name), name);
  }
});

test("a title's maths leaves nothing in the output that differs from run to run", async () => {
  const seal = JSON.stringify(tex`x`).slice(1, 13);
  const outputs = await shown(() => {
    lineChart([1, 2], { title: tex`\alpha`, label: tex`\beta` });
    plt.plot([1, 2], { label: "$w_0$" });
    plt.legend();
    plt.suptitle("$\\gamma$");
  });
  assert.equal(outputs.length, 2);
  assert.ok(!JSON.stringify(outputs).includes(seal));
});

test("400 bars fit on a page, and the chart says that it names only some", async () => {
  const names = Array.from({ length: 400 }, (_, k) => `word ${k}`);
  const data = await figure(() => barChart(names, np.arange(400)));
  assert.ok(data[SPEC].height < 700);
  assert.equal(JSON.parse(data[SPEC].layer[0].data.values).length, 400);
  assert.equal(data[SPEC].title.text, "There is room to name only some of the 400 bars");
});

test("bars on a time axis are as many days wide as they are told, with no warning", async (t) => {
  const warn = t.mock.method(console, "warn", () => {});
  const svg = await svgOf(() => plt.bar(["2020-01-01", "2020-01-11"], [1, 2], { width: 5 }));
  const [first, second] = groups(svg, "mark-rect")[0].matchAll(/d="M([\d.]+),[\d.]+h([\d.]+)/g);
  assertNear([first[2] / (second[1] - first[1])], [0.5], 1e-3, "the width");
  assert.equal(warn.mock.callCount(), 0);
});

test("an animation draws every frame in order, and shows the last", async () => {
  const seen = [];
  function draw(frame, word) {
    seen.push(frame);
    plt.clf();
    plt.title(`${word} ${frame}`);
  }
  const svg = await svgOf(() =>
    plt.FuncAnimation(plt.figure(), draw, { frames: 3, fargs: ["step"] }),
  );
  assert.deepEqual(seen, [0, 1, 2]);
  assert.deepEqual(svg.match(/>step \d</g), [">step 2<"]);
});
