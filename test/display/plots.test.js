const assert = require("node:assert/strict");
const { test } = require("node:test");
const psetbook = require("psetbook");
const { host, setHost } = require("../../dist/lib/core/host");
const { ringsOf } = require("../../dist/lib/display/charts/isolines");
const { warningsOf } = require("../support/numbers");
const {
  axesIn,
  coloursIn,
  figure,
  groups,
  linesIn,
  placesIn,
  shown,
  SPEC,
  svgOf,
  textsIn,
  textsOf,
} = require("./svg");

const { arrowChart, barChart, contourChart, decisionRegions, heatmap, histogram, lineChart } =
  psetbook;
const { liveChart, np, overlay, panels, Random, range, referenceLine, scatterChart, tex } =
  psetbook;

function assertNear(actual, expected, tolerance) {
  const [a, b] = [actual, expected].map((value) => [value].flat(2));
  assert.ok(
    a.length === b.length && a.every((value, k) => Math.abs(value - b[k]) <= tolerance),
    `${a} is not ${b}`,
  );
}

const legendOf = (svg) => groups(svg, "role-legend-label").flatMap(textsIn);

test("each tick's label is its value", async () => {
  for (const values of [
    [1, 2, 3],
    [2007, 2008, 2009],
    [0, 1],
    [1700000001, 1700000003],
    [0.99999, 1.00002],
    [1e-12, 4e-12],
    [-3e20, 1e20],
  ]) {
    const svg = await svgOf(() => scatterChart(values, values));
    axesIn(svg).forEach((axis, k) => {
      assert.ok(
        axis.values.length > 1 && new Set(axis.values).size === axis.values.length,
        `${axis.values}`,
      );
      if (values.every(Number.isInteger))
        assert.ok(axis.values.every(Number.isInteger), `${axis.values}`);
      assertNear(axis.values.map(axis.pixel), axis.pixels, 1.5);
      assertNear(
        values.map(axis.pixel),
        placesIn(groups(svg, "mark-symbol role-mark")[0]).map((place) => place[k]),
        1.5,
      );
    });
  }
  for (const values of [
    [2, 3],
    [1, 1000],
    [1e-30, 1e30],
  ]) {
    const svg = await svgOf(() => scatterChart(values, values, { log: "both" }));
    const [x] = axesIn(svg, Math.log, Math.exp);
    assertNear(
      values.map(x.pixel),
      placesIn(groups(svg, "mark-symbol role-mark")[0]).map(([left]) => left),
      1.5,
    );
  }
});

test("a line joins its points in their order, from any form of data", async () => {
  const [x, y] = [
    [1, 0, -1, 0, 1],
    [0, 1, 0, -1, 0],
  ];
  for (const args of [
    [x, y],
    [np.array(x).reshape(-1, 1), Float32Array.from(y)],
    [x, { y: np.array(y) }],
    [
      { x, y },
      { x: "x", y: "y" },
    ],
    [x.map((a, i) => ({ a, b: y[i] })), { x: "a", y: "b" }],
  ]) {
    assertNear(
      linesIn(await svgOf(() => lineChart(...args)))[0],
      x.map((a, i) => [a, y[i]]),
      0.02,
    );
  }
  const [parabola] = linesIn(await svgOf(() => lineChart([-1, 1], (a) => a * a)));
  assert.ok(parabola.length > 100);
  assertNear(
    parabola.map(([a, b]) => b - a * a),
    parabola.map(() => 0),
    0.02,
  );
});

test("error bars, bands, arrows and reference lines reach where they should", async () => {
  const [bars] = linesIn(
    await svgOf(() => lineChart([1, 2], [5, 6], { yError: np.array([1, 2]) })),
  );
  assertNear(
    bars,
    [
      [1, 4],
      [1, 6],
      [2, 4],
      [2, 8],
    ],
    0.03,
  );
  const logged = await svgOf(() => lineChart([1, 2], [1, 10], { yError: 2, log: "y" }));
  assert.match(groups(logged, "mark-line")[0], /d="M[\d.]+,220L/);
  const [band] = linesIn(await svgOf(() => lineChart([1, 2], [5, 6], { yError: 1, band: true })));
  assertNear(
    band,
    [
      [1, 4],
      [2, 5],
      [2, 7],
      [1, 6],
    ],
    0.03,
  );
  const svg = await svgOf(() =>
    overlay(
      [
        arrowChart(
          [1, 1],
          [
            [2, 0],
            [-1, 3],
          ],
        ),
        referenceLine({ y: 5 }),
      ],
      { equalAspect: true },
    ),
  );
  const [x, y] = axesIn(svg);
  assertNear(
    placesIn(groups(svg, "mark-symbol role-mark")[0]).map(([a, b]) => [x.value(a), y.value(b)]),
    [
      [3, 1],
      [0, 4],
    ],
    0.03,
  );
  assertNear(linesIn(svg)[0][0][1], 5, 0.03);
  assertNear(x.pixel(2) - x.pixel(1), y.pixel(1) - y.pixel(2), 1);
});

test("a histogram counts each value once, and whole numbers in whole bins", async () => {
  const barsOf = async (...args) =>
    (await figure(() => histogram(...args)))[SPEC].layer
      .find(({ mark }) => mark.type === "rect")
      .data.values.map(({ x, x2, y }) => [x, x2, y]);
  assert.deepEqual(
    await barsOf(
      [
        [0, 1],
        [1, 2],
      ],
      { bins: 2 },
    ),
    [
      [0, 1, 1],
      [1, 2, 3],
    ],
  );
  assert.deepEqual(await barsOf([3, 3, 5, NaN]), [
    [2.5, 3.5, 2],
    [4.5, 5.5, 1],
  ]);
  assert.deepEqual(await barsOf([{ v: 0 }, { v: 2 }], { x: "v", bins: [0, 1, 5], density: true }), [
    [0, 1, 0.5],
    [1, 5, 0.125],
  ]);
});

test("contours lie on their levels, and stop at the grid's edge and its gaps", async () => {
  const f = (x, y) => (x < -0.5 && y > 0 ? NaN : x * x + 4 * y * y + x);
  const [xs, ys] = [np.linspace(-2, 1, 70), np.linspace(1, -1, 50)];
  const [X, Y] = np.meshgrid(xs, ys);
  const rows = range(X.size).map((k) => ({
    a: X.data[k],
    b: Y.data[k],
    c: f(X.data[k], Y.data[k]),
  }));
  const Z = np.array(rows.map(({ c }) => c)).reshape(50, 70);
  for (const args of [[[-2, 1], [-1, 1], f], [xs, ys, Z], [X, Y, Z], [rows]]) {
    const columns = args.length === 1 && { x: "a", y: "b", z: "c" };
    const lines = linesIn(
      await svgOf(() => contourChart(...args, { levels: [0.5, 3], ...columns })),
    );
    assert.equal(lines.length, 2);
    lines.forEach((line, k) => {
      assert.ok(line.length > 10 && line.every(([x, y]) => x > -0.52 || y < 0.02));
      assertNear(
        line.map(([x, y]) => x * x + 4 * y * y + x),
        line.map(() => [0.5, 3][k]),
        0.06,
      );
    });
  }
  assert.throws(
    () => contourChart(xs, ys, Z.T),
    /a row for each y .* \[50, 70\], but has the shape \[70, 50\]/,
  );
  assert.throws(() => contourChart(X.T, Y.T, Z.T), /np.meshgrid/);
});

test("the rings of a random grid wind once around each node that is above the level", () => {
  const random = new Random(3);
  for (let trial = 0; trial < 20; trial++) {
    const [x, y] = [9, 7].map((count) => Float64Array.from(range(count)));
    const z = Float64Array.from(random.normals(63));
    const rings = ringsOf({ x, y, z }, 0.1);
    for (const [i, j] of range(1, 6).flatMap((row) => range(1, 8).map((column) => [row, column]))) {
      let angle = 0;
      for (const ring of rings) {
        for (let k = 1; k < ring.length; k++) {
          const [[a, b], [c, d]] = [ring[k - 1], ring[k]].map(([u, v]) => [u - j, v - i]);
          angle += Math.atan2(a * d - b * c, a * c + b * d);
        }
      }
      assertNear(Math.abs(angle) / (2 * Math.PI), Number(z[9 * i + j] >= 0.1), 1e-9);
    }
  }
});

test("filled contours, heat maps and regions have the right colour at each place", async () => {
  const [black, white] = [
    [0, 0, 0],
    [255, 255, 255],
  ];
  const ring = (x, y) => -Math.abs(Math.hypot(x - 0.5, y) - 1);
  const filled = coloursIn(
    await svgOf(() =>
      contourChart([-2, 2], [-2, 2], ring, { levels: [-0.3], filled: true, colormap: "gray" }),
    ),
  );
  assertNear([filled(0.5, 0), filled(1.5, 0), filled(-1.5, 0)], [black, white, black], 2);

  const Z = [
    [1, 0, 0],
    [0, 0, 0.5],
  ];
  const svg = await svgOf(() => heatmap(Z, { colormap: "gray", annotate: false }));
  const cells = coloursIn(svg);
  assertNear([cells(0, 0), cells(0, 1), cells(2, 1)], [white, black, [128, 128, 128]], 2);
  assert.ok(axesIn(svg)[1].pixel(0) < axesIn(svg)[1].pixel(1));
  assert.ok(legendOf(svg).includes("1"));
  const placed = coloursIn(
    await svgOf(() => heatmap([30, 20, 10], [1, 2], Z, { colormap: "gray", annotate: false })),
  );
  assertNear([placed(30, 1), placed(10, 2)], [white, [128, 128, 128]], 2);

  const [X, y] = [
    [
      [0, 0],
      [4, 0],
      [0, 4],
      [4, 4],
    ],
    [-1, 1, -1, -1],
  ];
  const tree = new psetbook.DecisionTree().fit(X, y);
  for (const model of [tree, (a, b) => a > 2 && b < 2]) {
    const regions = await svgOf(() =>
      decisionRegions(model, np.array(X), np.array(y), { classes: ["no", "yes"], opacity: 1 }),
    );
    const at = coloursIn(regions);
    assert.deepEqual(legendOf(regions), ["no", "yes"]);
    assert.notDeepEqual(at(0, 0), at(4, 0));
    const tinted = (rgb) => rgb.map((value) => 255 - 0.2 * (255 - value));
    assertNear([at(3, 1), at(1, 1), at(3, 3)], [at(4, 0), at(0, 0), at(0, 0)].map(tinted), 2);
  }
  assert.throws(() => decisionRegions((a, b) => a * b, X, y), /Predict a class/);
});

test("parts show only in their figure, whose legend has every label in its own style", async () => {
  const outputs = await shown(async () => {
    const first = scatterChart([1, 2], [1, 2], { label: "data", caption: "Some *points*." });
    await first;
    const fit = overlay([
      first,
      lineChart([0, 3], { a: Math.sin, b: Math.cos }),
      referenceLine({ x: 1, label: "c" }),
    ]);
    panels([fit, barChart(["p", "q"], { a: [1, 2], z: [2, 1] })]);
  });
  assert.deepEqual(
    outputs.map(({ metadata }) => metadata.psetbook),
    [{ caption: "Some *points*." }, { repeatsCaption: true }],
  );
  const svg = outputs[0].data["image/svg+xml"];
  assert.deepEqual(legendOf(svg), ["data", "a", "b", "c", "a", "z"]);
  const styleOf = (group) => / stroke="[^"]*"/.exec(group)[0] + /dasharray="[^"]*"/.exec(group)[0];
  const lines = groups(svg, "mark-line").map(styleOf);
  assert.deepEqual(groups(svg, "role-legend-symbol").slice(1, 4).map(styleOf), lines);
  assert.equal(new Set(lines.map((style) => style.split("dasharray")[1])).size, 3);

  const twins = await svgOf(() =>
    panels(
      [1, 9].map((top) => lineChart({ a: [0, top], b: [1, 0] })),
      { shareY: true },
    ),
  );
  assert.deepEqual(legendOf(twins), ["a", "b"]);
  const labels = groups(twins, "role-axis-label").map(textsIn);
  assert.deepEqual(labels[1], labels[3]);
});

test("a bundle of curves in one colour has one dash, and leaves the next for their mean", async () => {
  const bundle = [0, 1].map((end) => Array.from({ length: 40 }, (_, k) => end * k));
  const svg = await svgOf(() =>
    overlay([
      lineChart([0, 1], bundle, { color: "orange" }),
      lineChart([0, 20], { label: "mean" }),
    ]),
  );
  const dashes = groups(svg, "mark-line").map((group) => /dasharray="([^"]*)"/.exec(group)[1]);
  assert.deepEqual([...new Set(dashes)], ["1,0", "7,3"]);
});

test("maths is set on request, and a name with dollars is not", async () => {
  const data = await figure(() =>
    lineChart(
      [1, 2],
      [
        [1, 2],
        [3, 4],
      ],
      {
        title: tex`Cost & ${"$a$"} at $\lambda = ${2}$`,
        xTitle: tex`\theta`,
        label: [tex`\alpha`, "$b$"],
      },
    ),
  );
  const svg = data["image/svg+xml"];
  assert.equal(svg.match(/<svg /g).length, 4);
  for (const text of ["Cost & $a$ at", "$b$"]) assert.ok(textsIn(svg).includes(text), text);
  assert.ok(!data[SPEC] && data["image/png"]);
  assert.equal(data["text/plain"], "Chart: Cost & $a$ at $\\lambda = {2}$");
});

test("a live chart updates inside a loop that never pauses, and ends as one picture", async () => {
  const [updates, pending] = [[], []];
  const previous = setHost({
    ...host,
    show: () => (output) => updates.push(output.data),
    finishInCell: (work) => pending.push(work),
  });
  try {
    const curve = liveChart({ log: "y" });
    for (
      const start = Date.now();
      updates.length < 2 && Date.now() - start < 60_000;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20)
    ) {
      curve.add({ train: np.array(0.5), test: 2 });
    }
    assert.deepEqual(updates.map(Object.keys), [[SPEC], [SPEC]]);
    curve.add({ train: Infinity, test: 0 });
    await Promise.all(pending);
  } finally {
    setHost(previous);
  }
  const svg = updates.at(-1)["image/svg+xml"];
  assert.deepEqual(legendOf(svg), ["train", "test"]);
  assert.match(svg, /not drawn: 2 of/);
});

test("much data makes a small figure, which keeps a lone spike and a lone point", async (t) => {
  const warnings = warningsOf(t);
  np.random.seed(0);
  const [spiked, points] = [np.random.rand(100_000), np.random.randn(100_000, 2)];
  spiked.set([54_321], 10);
  points.set([7, ":"], [9, -9]);
  const figures = await shown(() => {
    lineChart(spiked);
    scatterChart(points, { opacity: 1, size: 9 });
    lineChart(points.at(":", 0).cumsum(), points.at(":", 1).cumsum());
    lineChart(spiked, { yError: 0.1, band: true });
    heatmap(np.random.rand(700, 700));
    contourChart(np.linspace(-3, 3, 700), np.linspace(-3, 3, 700), (x, y) => Math.sin(x * y), {
      filled: true,
    });
  });
  const sizes = figures.map(({ data }) => JSON.stringify(data).length);
  assert.ok(Math.max(...sizes) < 700_000, `${sizes}`);
  const [line, scatter] = figures.map(({ data }) => data["image/svg+xml"]);
  assertNear(
    linesIn(line)[0]
      .filter(([, y]) => y > 2)
      .map(([x, y]) => [x / 1e4, y]),
    [5.4321, 10],
    0.05,
  );
  assert.ok(coloursIn(scatter)(9, -9)[0] < 200 && coloursIn(scatter)(8.5, -8.5)[0] > 200);
  assert.equal(warnings(), "");
});

test("the library's curves need no options", async () => {
  const [X, y] = [range(40).map((i) => [i % 7]), range(40).map((i) => i % 2)];
  const roc = await textsOf(() => lineChart(psetbook.rocCurve([0, 1, 0, 1], [0.1, 0.3, 0.4, 0.9])));
  assert.ok(roc.includes("false positive rate"));
  for (const rows of [
    psetbook.learningCurve(() => new psetbook.DecisionTree(), X, y),
    psetbook.validationCurve(
      (p) => new psetbook.DecisionTree(p),
      { maxDepth: [1, 2, Infinity] },
      X,
      y,
    ),
  ]) {
    assert.deepEqual(legendOf(await svgOf(() => lineChart(rows))), ["training", "validation"]);
  }
});

test("a slip is refused in the call that has it", () => {
  for (const [call, message] of [
    [() => lineChart([1, 2, 3], [1, 2]), /x has 3 values, but y has 2/],
    [() => lineChart([1, 2, 3], np.zeros([2, 3])), /Pass y.T/],
    [() => lineChart([1, 2], [1, 2], { xlabel: "n" }), /no option "xlabel"/],
    [() => lineChart([1, 2], [1, 2], { color: "r" }), /CSS colour/],
    [() => lineChart([1, 2], [1, 2], { yError: [1, -1] }), /negative/],
    [() => lineChart([], []), /nothing to draw/],
    [() => scatterChart(np.zeros([5, 3])), /two columns/],
    [() => scatterChart([1, 2], [1, 2], { series: [0] }), /series has 1/],
    [() => histogram(["a"]), /the text "a"/],
    [() => heatmap([[1, 2], [3]]), /ragged/],
    [() => heatmap([[1, 2]], { xLabels: ["a"] }), /2 columns, but 1 xLabels/],
    [() => contourChart((x, y) => x * y), /pass a matrix, or x, y/],
    [() => overlay([undefined]), /entry 0 is not a chart/],
  ]) {
    assert.throws(call, message);
  }
});
