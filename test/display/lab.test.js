// Charts as JupyterLab draws them from their specs.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const { test } = require("node:test");
const { PNG } = require("pngjs");
const { chart, heatmap, lineChart, logLogChart, panels } = require("psetbook");
const { code, notebook, until } = require("../support/command");
const { folderWith } = require("../support/files");
const { openLab, WITH_BROWSER } = require("../support/lab");
const { shown, SPEC } = require("./svg");

const ROWS = [1, 10, 100].map((n) => ({ n, 'my "error"': 1 / n / 3, other: n, kind: "a" }));
const BARS = {
  title: "Own spec",
  data: { values: ROWS },
  mark: "bar",
  encoding: { x: { field: "n" }, row: { field: "kind" }, color: { field: "kind" } },
};

/** A cell with a saved chart. vega is asked for SVG, whose text can be read. */
async function saved(draw) {
  const [{ data }] = await shown(draw);
  const metadata = { [SPEC]: { embed_options: { renderer: "svg" } } };
  return { ...code(""), outputs: [{ output_type: "display_data", data, metadata }] };
}

const LOOP = `import { liveChart } from "psetbook";
import { existsSync } from "node:fs";
const curve = liveChart({ title: "Loss" });
for (let step = 1; !existsSync("stop"); step++) {
  curve.add(1 / step);
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100);
}`;

test("charts in JupyterLab", WITH_BROWSER, async (t) => {
  const cells = [
    LOOP,
    await saved(() => logLogChart(ROWS, { title: "Rates", x: "n", y: 'my "error"' })),
    await saved(() =>
      panels(
        [
          lineChart({ train: [1, NaN, 2], test: [2, 3, 4] }, { title: "Part" }),
          heatmap([[1, 2]], { annotate: false }),
        ],
        { title: "Whole" },
      ),
    ),
    await saved(() => chart(BARS)),
  ];
  const folder = folderWith({ "hw.ipynb": notebook(...cells) });
  const { page } = await openLab(t, folder, "hw.ipynb", {
    viewport: { width: 1200, height: 2000 },
  });
  const cell = (k) => page.locator(".jp-Notebook .jp-CodeCell").nth(k);

  await t.test("have dark text on white in the dark theme, after a reload", async () => {
    await page.getByText("TypeScript (psetbook) | Idle").waitFor();
    await page.getByRole("menuitem", { name: "Settings" }).click();
    await page.locator(".lm-Menu").getByText("Theme", { exact: true }).click();
    await page.getByText("JupyterLab Dark", { exact: true }).click();
    const dark = page.locator('body[data-jp-theme-light="false"]');
    await dark.waitFor({ state: "attached" });
    await page.reload();
    await dark.waitFor({ state: "attached" });
    await page.locator("#jupyterlab-splash").waitFor({ state: "detached" });
    for (const [k, words] of [
      [1, ["Rates", "n", "100"]],
      [2, ["Whole", "Part", "train", "row"]],
      [3, ["Own spec", "kind", "a"]],
    ]) {
      const svg = cell(k).locator("svg.marks");
      await svg.waitFor();
      const texts = await svg
        .locator("text")
        .evaluateAll((all) =>
          all.map((text) => [text.textContent, globalThis.getComputedStyle(text).fill]),
        );
      for (const word of words)
        assert.ok(
          texts.some(([text]) => text === word),
          word,
        );
      for (const [text, fill] of texts)
        assert.ok(
          fill.match(/\d+/g).every((value) => value < 100),
          `${text}: ${fill}`,
        );
      const { data, width } = PNG.sync.read(await svg.screenshot());
      assert.deepEqual([...data.subarray(8 * width + 8, 8 * width + 11)], [255, 255, 255]);
    }
  });

  await t.test(
    "name the columns in a line's tooltip, and keep a log axis's numbers when zoomed",
    async () => {
      await cell(1).locator(".mark-symbol path").nth(1).hover();
      await page.locator("#vg-tooltip-element").getByText('n: 10, my "error": 0.0333333').waitFor();
      const labels = async () =>
        (
          await cell(1).locator(".role-axis-label").first().locator("text").allTextContents()
        ).filter(Boolean);
      await page.keyboard.down("Shift");
      await until(
        async () => (
          await page.mouse.wheel(0, -500),
          (await labels()).every((label) => label > 8 && label < 12)
        ),
      );
      await page.keyboard.up("Shift");
      assert.ok(new Set(await labels()).size >= 2, `${await labels()}`);
    },
  );

  await t.test("show a loss curve while a loop runs, and leave one figure", async () => {
    await page.getByText("TypeScript (psetbook) | Idle").waitFor();
    await cell(0).locator(".cm-content").click();
    await page.keyboard.press("Control+Enter");
    const pictures = new Set();
    const drawn = () =>
      cell(0)
        .locator(".vega-embed canvas")
        .evaluateAll((all) => all.map((canvas) => canvas.toDataURL()));
    await until(async () => (await drawn()).some((picture) => pictures.add(picture).size >= 3));
    fs.writeFileSync(`${folder}/stop`, "");
    await cell(0).getByText("[1]:").waitFor();
    await page.keyboard.press("Control+s");
    const outputs = await until(() => {
      const [first] = JSON.parse(fs.readFileSync(`${folder}/hw.ipynb`, "utf8") || "{}").cells ?? [];
      return first?.execution_count && first.outputs;
    });
    assert.deepEqual(
      outputs.map(({ data }) => "image/svg+xml" in data),
      [true],
    );
  });
});
