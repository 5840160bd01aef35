// JupyterLab in a real browser, on a server that this test starts on loopback.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const { test } = require("node:test");
const { chromium } = require("playwright-core");
const { findProgram } = require("../../scripts/setup/program");
const { notebook, pdfText, startPsetbook, until } = require("../support/command");
const { folderWith } = require("../support/files");

const executablePath =
  process.env.PSETBOOK_BROWSER ?? findProgram("chromium", "chromium-browser", "google-chrome");
const QUIET = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
];

const CELLS = [
  `import { lineChart, md, progress, RandomForest, range } from "psetbook";
const kept = 41, X = range(4000).map((i) => [Math.sin(i), Math.cos(3 * i)]), y = X.map((_, i) => i % 2);
md\`Named \${"$a$ <b>"} and $x^2$\`;
lineChart([{ n: 1, e: 2 }, { n: 2, e: 3 }], { title: "My chart", x: "n", y: "e" });`,
  'await 0;\nprogress("Fitting", range(1e6), () => void new RandomForest({ trees: 200 }).fit(X, y));',
  "`next ${kept + 1} ${new RandomForest({ trees: 50 }).fit(X, y).predict(X).length}`",
  "",
];

test(
  "JupyterLab",
  { skip: !executablePath && "no Chromium is on the PATH or in PSETBOOK_BROWSER" },
  async (t) => {
    const [folder, settings] = [folderWith({ "hw.ipynb": notebook(...CELLS) }), folderWith()];
    const env = { JUPYTER_CONFIG_DIR: settings, JUPYTER_DATA_DIR: settings };
    const server = startPsetbook(folder, ["lab", "--no-browser"], env);
    t.after(() => (server.child.kill("SIGTERM"), server.finished));
    const [, address, token] = await until(() =>
      /(http:\/\/127\.0\.0\.1:\d+)\/lab\?token=(\w+)/.exec(server.outputSoFar()),
    );
    const browser = await chromium.launch({ executablePath, args: QUIET });
    t.after(() => browser.close());
    const page = await browser.newPage({ viewport: { width: 1200, height: 1200 } });
    page.setDefaultTimeout(120_000);
    await page.goto(`${address}/lab/tree/hw.ipynb?token=${token}`);
    await page.getByText("TypeScript (psetbook) | Idle").waitFor();
    const cell = (k) => page.locator(".jp-Notebook .jp-CodeCell").nth(k);
    async function run(k) {
      await cell(k).locator(".cm-content").click();
      await page.keyboard.press("Control+Enter");
    }

    await t.test("wants its token", async () => {
      assert.equal((await fetch(`${address}/api/contents`)).status, 403);
    });

    await t.test(
      "runs a cell, and shows a live chart and prose in which names stay text",
      async () => {
        await run(0);
        await cell(0).locator(".vega-embed canvas, .vega-embed svg.marks").waitFor();
        await cell(0).locator("mjx-container").waitFor();
        assert.match(
          await cell(0).locator(".jp-RenderedMarkdown").innerText(),
          /Named \$a\$ <b> and/,
        );
        assert.equal(await cell(0).locator("mjx-container").count(), 1);
      },
    );

    await t.test("shows progress during a threaded fit, which an interrupt stops", async () => {
      await run(1);
      await cell(1)
        .getByText(/Fitting .* [2-9]\d*\/1000000/)
        .waitFor();
      await page.locator('[data-command="notebook:interrupt-kernel"]').first().click();
      await cell(1).getByText("Interrupted").waitFor();
      await run(2);
      await cell(2).getByText("next 42 4000").waitFor();
    });

    await t.test("completes names, and shows their types", async () => {
      await cell(3).locator(".cm-content").click();
      await page.keyboard.type("new RandomForest().pred");
      await page.keyboard.press("Tab");
      await page.locator(".jp-Completer-item", { hasText: "predictProbabilities" }).waitFor();
      await page.keyboard.press("Enter");
      await page.keyboard.press("Shift+Tab");
      assert.match(await page.locator(".jp-Tooltip").innerText(), /predict\(X: MatrixLike\)/);
      await page.keyboard.press("Escape");
    });

    await t.test("offers our PDF and no exporter that cannot work", async () => {
      await page.keyboard.press("Control+s");
      await until(() => fs.readFileSync(`${folder}/hw.ipynb`, "utf8").includes("next 42"));
      const get = (route) =>
        fetch(`${address}/${route}`, { headers: { Authorization: `token ${token}` } });
      const offered = Object.keys(await (await get("api/nbconvert")).json()).filter(
        (name) => name !== "custom",
      );
      assert.deepEqual(
        offered.filter((name) => /pdf|latex|png|psetbook/.test(name)),
        ["psetbook"],
      );
      for (const name of offered)
        assert.equal((await get(`nbconvert/${name}/hw.ipynb`)).status, 200, name);

      await page.getByRole("menuitem", { name: "File" }).click();
      await page.getByText("Save and Export Notebook As").click();
      const download = page.context().waitForEvent("download");
      await page.getByRole("menuitem", { name: /psetbook/i }).click();
      assert.match(pdfText(await (await download).path()), /My chart/);
    });
  },
);
