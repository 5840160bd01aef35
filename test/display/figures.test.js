const assert = require("node:assert/strict");
const { test } = require("node:test");
const { PNG } = require("pngjs");
const {
  barChart,
  chart,
  DecisionTree,
  ID3,
  lineChart,
  logLogChart,
  range,
  scatterChart,
  showImage,
  showTree,
} = require("psetbook");
const { capture } = require("../support/host");
const { warningsOf } = require("../support/numbers");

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
const ENTITIES = { lt: "<", gt: ">", quot: '"', amp: "&" };

const figure = async (draw) => (await capture(draw)).outputs[0].data;

/** The strings that a figure's SVG shows. */
async function textsOf(draw) {
  const texts = [...(await figure(draw))["image/svg+xml"].matchAll(/<text[^>]*>([^<]*)<\/text>/g)];
  return texts.map(([, text]) =>
    text.replace(/&#?(\w+);/g, (_, name) => ENTITIES[name] ?? String.fromCharCode(name)).trim(),
  );
}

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
