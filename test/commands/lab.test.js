// JupyterLab in a real browser, on a server that this test starts on loopback.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const { test } = require("node:test");
const { code, markdown, notebook, pdfText, until } = require("../support/command");
const { folderWith } = require("../support/files");
const { openLab, WITH_BROWSER } = require("../support/lab");

const CELLS = [
  `import { lineChart, md, progress, RandomForest, range } from "psetbook";
const kept = 41, X = range(4000).map((i) => [Math.sin(i), Math.cos(3 * i)]), y = X.map((_, i) => i % 2);
md\`Named \${"$a$ <b>"} and $x^2$\`;
lineChart([{ n: 1, e: 2 }, { n: 2, e: 3 }], { title: "My chart", x: "n", y: "e" });`,
  'await 0;\nprogress("Fitting", range(1e6), () => void new RandomForest({ trees: 200 }).fit(X, y));',
  "`next ${kept + 1} ${new RandomForest({ trees: 50 }).fit(X, y).predict(X).length}`",
  "",
];

test("JupyterLab", WITH_BROWSER, async (t) => {
  const folder = folderWith({
    "hw.ipynb": notebook(...CELLS),
    "slip.ipynb": notebook(markdown("$5\\% \\nosuch <b>$")),
  });
  const { page, address, token } = await openLab(t, folder, "hw.ipynb");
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
    const item = page.locator(".jp-Completer-item", { hasText: "predictProbabilities" });
    // JupyterLab gives the kernel one second, which a busy machine can miss.
    for (let tries = 0; tries < 10 && !(await item.isVisible()); tries++) {
      await page.keyboard.press("Tab");
      await item.waitFor({ timeout: 6000 }).catch(() => {});
    }
    assert.ok(await item.isVisible());
    await page.keyboard.press("Enter");
    await page.keyboard.press("Shift+Tab");
    assert.match(await page.locator(".jp-Tooltip").innerText(), /predict\(X: \w+/);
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
      ["pdf", "psetbook"],
    );
    for (const name of offered)
      assert.equal((await get(`nbconvert/${name}/hw.ipynb`)).status, 200, name);

    await page.getByRole("menuitem", { name: "File" }).click();
    await page.getByRole("menuitem", { name: /^Save Notebook As/ }).waitFor();
    await page.getByText("Save and Export Notebook As").click();
    const item = page.getByRole("menuitem", { name: /pdf|psetbook/i });
    assert.equal((await item.innerText()).trim(), "PDF");
    const download = page.context().waitForEvent("download");
    await item.click();
    assert.match(pdfText(await (await download).path()), /My chart/);
  });

  await t.test("says what is wrong when the PDF cannot be made", async () => {
    await page.goto(`${address}/nbconvert/pdf/slip.ipynb?download=true`, {
      referer: `${address}/lab`,
    });
    assert.match(
      await page.locator("body").innerText(),
      /slip.ipynb, cell 1: cannot typeset \$5\\% \\nosuch <b>\$/,
    );
  });
});

test("JupyterLab numbers equations from the top, and follows edits", WITH_BROWSER, async (t) => {
  const tex = String.raw;
  const equation = (name) => tex`\begin{equation} ${name} \label{${name}} \end{equation}`;
  const caption = {
    output_type: "display_data",
    data: { "text/markdown": tex`Errors \label{fig}` },
    metadata: { psetbook: { repeatsCaption: true } },
  };
  const cells = [
    markdown(tex`By \eqref{b}, \ref{thm} and \ref{fig}, $\mine \mathbbm{1}$ costs \$1 or \$2.`),
    markdown("Nothing yet."),
    markdown(tex`$x$ ${equation("a")} \begin{theorem} \label{thm} So. \end{theorem}`),
    { ...code(""), outputs: [caption] },
    markdown(equation("b")),
  ];
  const folder = folderWith({
    "hw/n.ipynb": notebook(...cells),
    "hw/macros.tex": tex`\def\mine{77}`,
  });
  const { page } = await openLab(t, folder, "hw/n.ipynb");
  // MathJax draws its characters with styles, and has them as text in a hidden copy.
  async function shows(expected) {
    let text;
    await until(async () => {
      const texts = await page.locator(".jp-Notebook .jp-RenderedMarkdown").allTextContents();
      text = texts.join("").replace(/\s/g, "");
      return text === expected;
    }).catch(() => assert.equal(text, expected));
  }
  await shows("By(2),1and1,𝟙771costs$1or$2.Nothingyet.x(1)aTheorem1.So.Figure1.Errors(2)b");

  await page.locator("p", { hasText: "Nothing yet." }).dblclick();
  await page.locator(".cm-content", { hasText: "Nothing yet." }).click();
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(
    tex`${equation("n")} \begin{theorem} New. \end{theorem} $\def\mine{88}$`,
  );
  await page.keyboard.press("Control+Enter");
  await shows("By(3),2and1,𝟙771costs$1or$2.(1)nTheorem1.New.x(2)aTheorem2.So.Figure1.Errors(3)b");

  await page.keyboard.type("dd");
  fs.writeFileSync(`${folder}/hw/macros.tex`, tex`\def\mine{99}`);
  await page.keyboard.press("Control+s");
  await shows("By(2),1and1,𝟙991costs$1or$2.x(1)aTheorem1.So.Figure1.Errors(2)b");
});
