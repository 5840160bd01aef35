// The kernel under JupyterLab, in a real browser.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { notebook, until } = require("../support/command");
const { folderWith, readText } = require("../support/files");
const { openLab, WITH_BROWSER } = require("../support/lab");

const CELLS = [
  `import { liveChart, np } from "psetbook";
function pause(ms: number) { for (const end = Date.now() + ms; Date.now() < end; ); }
console.log("Win 💰 now".slice(0, 5));`,
  "let n = 0;\nwhile (true) console.log(n++);",
  "`it counted to ${n}`",
  `const curve = liveChart({ yTitle: "loss" });
for (let step = 1; !require("fs").existsSync("seen"); step++) { curve.add(1 / step); pause(20); }`,
  "np.linalg.solve()",
];

test("the kernel in JupyterLab", WITH_BROWSER, async (t) => {
  const folder = folderWith({ "k.ipynb": notebook(...CELLS) });
  const { page } = await openLab(t, folder, "k.ipynb");
  await page.getByText("TypeScript (psetbook) | Idle").waitFor();
  const cell = (k) => page.locator(".jp-Notebook .jp-CodeCell").nth(k);
  const output = (k) => cell(k).locator(".jp-OutputArea");
  async function run(k) {
    await cell(k).locator(".cm-content").click();
    await page.keyboard.press("Control+Enter");
  }
  await run(0);

  await t.test("Interrupt ends an endless printing loop, whose variables survive", async () => {
    await run(1);
    await output(1)
      .getByText(/Left out here/)
      .first()
      .waitFor();
    const request = page.waitForRequest(/\/interrupt/).then(() => Date.now());
    await page.locator('[data-command="notebook:interrupt-kernel"]').first().click();
    const sentAt = await request;
    await output(1)
      .getByText(/Interrupted.*at cell \[2\], line 2/s)
      .waitFor();
    t.diagnostic(`the error was on the page after ${Date.now() - sentAt} ms`);
    await run(2);
    const answer = await output(2)
      .getByText(/it counted to/)
      .innerText();
    const [n, shown] = [Number(/\d+/.exec(answer)), await output(1).innerText()];
    assert.match(shown, /^0\n1\n2\n/);
    assert.equal(shown.match(/Left out here/g).length, 1);
    assert.ok(n > 20_000 && shown.includes(`\n${n - 2}\n`));
  });

  await t.test("a loss curve is drawn while its loop still runs", async () => {
    await run(3);
    await output(3).locator("canvas, svg.marks, img").first().waitFor();
    fs.writeFileSync(path.join(folder, "seen"), "");
    await page.getByText("TypeScript (psetbook) | Idle").waitFor();
  });

  await t.test("Shift+Tab in a call's brackets shows its signature", async () => {
    await cell(4).locator(".cm-content").click();
    for (const key of ["End", "ArrowLeft", "Shift+Tab"]) await page.keyboard.press(key);
    assert.match(await page.locator(".jp-Tooltip").innerText(), /^solve\(.*\): .*\n\n\w/s);
    await page.keyboard.press("Escape");
  });

  await t.test("a notebook that printed half an emoji is saved", async () => {
    await page.keyboard.press("Control+s");
    await until(() => readText(folder, "k.ipynb").includes("Win \uFFFD"));
  });
});
