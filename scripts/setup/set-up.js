// Brings psetbook from a bare copy to a working one, doing only the steps that are missing.
const fs = require("node:fs");
const path = require("node:path");
const { Failure } = require("../errors");
const { checkWritable } = require("../writable");
const { withLock } = require("./lock");
const { findPlaces } = require("./places");
const { setUpSteps } = require("./steps");
const { moveStoredData } = require("./stored-data");

/** @typedef {import("./steps").Step} Step */

/** @param {Step} step */
function isDone({ stamp, key }) {
  return fs.existsSync(stamp) && fs.readFileSync(stamp, "utf8") === key;
}

/**
 * Progress goes to stderr, which leaves stdout to the command that was asked for.
 * @param {Step} step
 * @param {string} label
 */
async function perform(step, label) {
  const start = Date.now();
  const seconds = () => `${Math.round((Date.now() - start) / 1000)} s`;
  process.stderr.write(`${label} … `);
  const tick = () => process.stderr.write(`\r${label} … ${seconds()}`);
  const clock = process.stderr.isTTY ? setInterval(tick, 1000) : undefined;
  const finish = (/** @type {string} */ outcome) =>
    console.error(clock ? `\r${label} … ${outcome}\x1b[K` : outcome);
  try {
    fs.rmSync(step.stamp, { force: true });
    await step.run();
    fs.writeFileSync(step.stamp, step.key);
    finish(`done in ${seconds()}`);
  } catch (error) {
    finish("stopped");
    const { message } = /** @type {Error} */ (error);
    throw new Failure(`${message}\nThe next start takes up set-up from this step.`);
  } finally {
    clearInterval(clock);
  }
}

/**
 * Does the steps that are not done, while holding the lock at `lock`.
 * @param {Step[]} steps
 * @param {string} lock
 */
async function performMissing(steps, lock) {
  if (steps.every(isDone)) return;
  checkWritable(path.dirname(lock), "Set PSETBOOK_HOME to another folder.");
  await withLock(lock, async () => {
    for (const [index, step] of steps.entries()) {
      if (!isDone(step)) await perform(step, `Set-up ${index + 1}/${steps.length}: ${step.title}`);
    }
  });
}

async function setUp() {
  if (process.platform === "win32") {
    throw new Failure("conda-forge has no TensorFlow library for Windows. Run psetbook in WSL.");
  }
  const places = findPlaces();
  await moveStoredData();
  await performMissing(setUpSteps(places), path.join(places.home, "set-up.lock"));
  return places;
}

module.exports = { setUp, performMissing };
