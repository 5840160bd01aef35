// JupyterLab in a real browser, on a server that the test starts on loopback.
const { chromium } = require("playwright-core");
const { findProgram } = require("../../scripts/setup/program");
const { startPsetbook, until } = require("./command");
const { folderWith } = require("./files");

const executablePath =
  process.env.PSETBOOK_BROWSER ?? findProgram("chromium", "chromium-browser", "google-chrome");
const QUIET = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
];

/** The options of a test that needs a browser. */
const WITH_BROWSER = {
  skip: !executablePath && "no Chromium is on the PATH or in PSETBOOK_BROWSER",
};

/** Opens a notebook of `folder`. The server and the browser end with the test `t`. */
async function openLab(t, folder, file, pageOptions = {}) {
  const settings = folderWith();
  const env = { JUPYTER_CONFIG_DIR: settings, JUPYTER_DATA_DIR: settings };
  const server = startPsetbook(folder, ["lab", "--no-browser"], env);
  t.after(() => (server.child.kill("SIGTERM"), server.finished));
  const [, address, token] = await until(() =>
    /(http:\/\/127\.0\.0\.1:\d+)\/lab\?token=(\w+)/.exec(server.outputSoFar()),
  );
  const browser = await chromium.launch({ executablePath, args: QUIET });
  t.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1200, height: 1200 }, ...pageOptions });
  page.setDefaultTimeout(120_000);
  await page.route(
    (url) => url.origin !== address,
    (route) => route.abort(),
  );
  await page.goto(`${address}/lab/tree/${file}?token=${token}`);
  return { page, address, token };
}

module.exports = { WITH_BROWSER, openLab };
