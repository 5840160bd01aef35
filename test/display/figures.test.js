const assert = require("node:assert/strict");
const { test } = require("node:test");
const { PNG } = require("pngjs");
const {
  barChart,
  chart,
  DecisionTree,
  DecisionTreeRegressor,
  ID3,
  lineChart,
  logLogChart,
  range,
  scatterChart,
  showImage,
  showImages,
  np,
  showTree,
} = require("psetbook");
const { capture } = require("../support/host");
const { warningsOf } = require("../support/numbers");
const { figure, textsOf } = require("./svg");

const NAMES = [
  "$",
  "#",
  "[",
  "a.b",
  "a|b",
  '"',
  "<b>",
  "a\\N&amp;",
  "a legend label that is a good deal longer than vega allows by default",
];

test("each chart has a spec for JupyterLab and a picture for everything else, without a warning", async (t) => {
  const warnings = warningsOf(t);
  const { compile } = require("vega-lite");
  for (const draw of [lineChart, logLogChart, scatterChart, barChart]) {
    const data = await figure(() =>
      draw(
        [
          { a: 1, b: 2, c: 5 },
          { a: 2, b: 3, c: 9 },
        ],
        { x: "a", y: ["b", "c"], title: "T" },
      ),
    );
    assert.deepEqual(Object.keys(data), [
      "text/plain",
      "application/vnd.vegalite.v5+json",
      "image/svg+xml",
    ]);
    require("vega").parse(compile(data["application/vnd.vegalite.v5+json"]).spec);
  }
  assert.equal(warnings(), "");
  const crowded = await figure(() =>
    scatterChart(
      range(3000).map((x) => ({ x, y: x % 7 })),
      { x: "x", y: "y" },
    ),
  );
  assert.ok(JSON.stringify(crowded).length < 100_000);
});

test("any name is shown whole and as text, in charts, images and trees", async () => {
  const rows = [1, 2].map((k) => Object.fromEntries(NAMES.map((name, j) => [name, k + j])));
  const legend = await textsOf(() => lineChart(rows, { x: NAMES[3], y: NAMES, yTitle: "y" }));
  const bars = await textsOf(() =>
    barChart(
      NAMES.map((name) => ({ '"': name, "[": 1 })),
      { x: '"', y: "[" },
    ),
  );
  for (const name of NAMES) {
    assert.ok(legend.includes(name) && bars.includes(name), name);
    assert.ok((await textsOf(() => showImage([[1]], { title: name }))).includes(name), name);
    const tree = new DecisionTree().fit([[0], [1]], [name, "z"]);
    const boxes = await textsOf(() => showTree(tree, { features: [name] }));
    assert.ok(boxes.includes(`${name} ≤ 0.5`) && boxes.includes(name), `${name}: ${boxes}`);
  }
});

test("a chart never drops data in silence", async () => {
  const rows = [
    { x: 1, y: 0 },
    { x: 2, y: NaN },
    { x: 3, y: 1 },
  ];
  assert.ok(
    (await textsOf(() => lineChart(rows, { x: "x", y: "y" }))).some((text) =>
      /not drawn: 1 of 3/.test(text),
    ),
  );
  assert.throws(() => logLogChart(rows, { x: "x", y: "y" }), /logarithmic y axis cannot show 0/);
  assert.throws(() => lineChart(rows, { x: "x", y: "Y" }), /no column "Y". The columns are x, y/);
  assert.throws(
    () => lineChart([{ x: 1, y: Infinity }], { x: "x", y: "y" }),
    /"y" is Infinity at row 0/,
  );
  assert.throws(() => barChart([rows[0], rows[0]], { x: "x", y: "y" }), /would hide/);
  const misspelt = {
    data: { values: rows },
    mark: "point",
    encoding: { x: { field: "z", type: "quantitative" } },
  };
  assert.throws(() => chart(misspelt), /no row has the field "z"/);
  await assert.rejects(
    capture(() => chart({ ...misspelt, transform: [] })),
    /"z"/,
  );
});

test("an image's pixels run from black to white", async () => {
  const svg = (
    await figure(() =>
      showImage(
        [
          [0, 1, 2],
          [4, 4, 9],
        ],
        { range: [0, 4] },
      ),
    )
  )["image/svg+xml"];
  const { width, data } = PNG.sync.read(Buffer.from(/base64,([^"]+)/.exec(svg)[1], "base64"));
  assert.deepEqual([width, range(6).map((k) => data[4 * k])], [3, [0, 64, 128, 255, 255, 255]]);
});

test("a diagram shows multiway splits, and marks where it is cut off", async () => {
  const id3 = new ID3().fit(
    [..."abc"].map((letter) => ({ letter })),
    [0, 1, 1],
  );
  const texts = await textsOf(() => showTree(id3, { classes: ["no", "yes"] }));
  for (const text of ["letter (gain 0.918)", "a", "b", "c", "no", "yes"])
    assert.ok(texts.includes(text), text);
  const deep = new DecisionTree().fit(
    range(50).map((i) => [i]),
    range(50).map((i) => i % 2),
  );
  assert.ok((await textsOf(() => showTree(deep))).includes("…"));
  assert.throws(() => showTree(deep, { classes: ["1", "0"] }), /order must be 0, 1/);
  assert.throws(() => showTree(deep, { features: ["a", "b"] }), /lengths 1 and 2/);
});

test("dates lie on a time axis", async () => {
  const rows = ["2024-01-30", "2024-01-01", "2024-01-02"].map((day, y) => ({ day, y }));
  const texts = await textsOf(() => lineChart(rows, { x: "day", y: "y" }));
  assert.ok(
    texts.some((text) => /^\w{3} 1\d$/.test(text)),
    `${texts}`,
  );
});

test("a regression tree shows each leaf's mean", async () => {
  const tree = new DecisionTreeRegressor({ maxDepth: 1 }).fit([[0], [1], [5]], [1, 2, 9]);
  const texts = await textsOf(() => showTree(tree, { features: ["age"] }));
  for (const text of ["age ≤ 3", "3 rows, mean 4", "1.5", "2 rows", "9", "1 row"])
    assert.ok(texts.includes(text), `${text}: ${texts}`);
});

test("colour images keep their colours, on either usual scale, alone and in a grid", async () => {
  const pixelsOf = async (draw) =>
    [...(await figure(draw))["image/svg+xml"].matchAll(/base64,([^"]+)/g)].map(([, png]) => [
      ...PNG.sync.read(Buffer.from(png, "base64")).data,
    ]);
  const image = np.array([
    [
      [204, 51, 0],
      [0, 102, 153],
    ],
  ]);
  const expected = [204, 51, 0, 255, 0, 102, 153, 255];
  for (const given of [image, image.div(255), image.toArray()])
    assert.deepEqual(await pixelsOf(() => showImage(given)), [expected]);
  const flat = np.stack([image.ravel(), np.zeros([6])]);
  assert.deepEqual(await pixelsOf(() => showImages(flat, { shape: [1, 2, 3] })), [
    expected,
    [0, 0, 0, 255, 0, 0, 0, 255],
  ]);
  assert.throws(() => showImage(np.zeros([784])), /Give its `shape`/);
  assert.throws(() => showImages(flat, { shape: [2, 3], titles: [1] }), /2 images, but 1 titles/);
  const headed = () => showImages(flat, { shape: [1, 2, 3], columns: 1, titles: ["cats"] });
  assert.equal((await pixelsOf(headed)).length, 2);
});

test("a spec may have a selection, a container's width, an empty layer or a file", async (t) => {
  const warnings = warningsOf(t);
  const x = { field: "a", type: "quantitative" };
  const data = { values: [1, 2, 3].map((a) => ({ a })) };
  const params = [{ name: "brush", select: "interval" }];
  const chosen = { transform: [{ filter: { param: "brush", empty: false } }], mark: "tick" };
  for (const spec of [
    { mark: "point", params },
    { mark: "point", params: [{ name: "grid", select: "interval", bind: "scales" }] },
    { layer: [{ mark: "point", params }, chosen] },
    { mark: "point", width: "container", height: "container" },
    { mark: "boxplot", encoding: { x } },
    {
      mark: "point",
      data: { url: require("../support/files").fileWith("a\n1\n3"), format: { type: "csv" } },
    },
  ]) {
    assert.ok(
      (await textsOf(() => chart({ data, encoding: { x, y: x }, ...spec }))).includes("3.0"),
      JSON.stringify(spec),
    );
  }
  assert.equal(warnings(), "");
});

test("the widths of text are the fonts' own", () => {
  const { fontFile, textWidth } = require("../../dist/lib/display/font");
  for (const bold of [false, true]) {
    const font = require("opentype.js").parse(
      new Uint8Array(require("node:fs").readFileSync(fontFile(bold))).buffer,
    );
    for (const character of [...String.fromCharCode(...range(32, 127)), "−", "é", "λ"]) {
      assert.equal(
        textWidth(character, font.unitsPerEm, bold),
        font.charToGlyph(character).advanceWidth,
        character,
      );
    }
  }
});
