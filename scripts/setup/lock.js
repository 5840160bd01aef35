// A lock between processes. Set-up needs it before any npm package is there to provide one.
const fs = require("node:fs");
const path = require("node:path");
const { setTimeout: sleep } = require("node:timers/promises");

/** A holder renews its lock every second, so one this old is left from before a restart. */
const STALE_MS = 60_000;

/** @param {string} claim A file named after the process that made it. */
function isAbandoned(claim) {
  try {
    process.kill(Number(path.basename(claim)), 0);
    return Date.now() - fs.statSync(claim).mtimeMs > STALE_MS;
  } catch (error) {
    return /** @type {NodeJS.ErrnoException} */ (error).code !== "EPERM";
  }
}

/**
 * Claims the lock, and keeps it if no living process has a claim too. Of two that claim at once
 * at least one sees the other and withdraws, so there is never a second holder.
 * @param {string} claim
 */
function tryToClaim(claim) {
  const folder = path.dirname(claim);
  try {
    fs.mkdirSync(folder, { recursive: true });
    fs.writeFileSync(claim, "");
  } catch (error) {
    // The last holder removed the folder between the two calls.
    if (/** @type {NodeJS.ErrnoException} */ (error).code === "ENOENT") return false;
    throw error;
  }
  const others = fs
    .readdirSync(folder)
    .map((name) => path.join(folder, name))
    .filter((other) => other !== claim);
  const alone = others.every(isAbandoned);
  for (const file of alone ? others : [claim]) fs.rmSync(file, { force: true });
  return alone;
}

/**
 * Does `work` while no other process holds the lock at `folder`.
 * @template T
 * @param {string} folder
 * @param {() => T | Promise<T>} work
 * @returns {Promise<T>}
 */
async function withLock(folder, work) {
  const claim = path.join(folder, String(process.pid));
  for (let tries = 1; !tryToClaim(claim); tries++) {
    if (tries === 20) console.error("Waiting for another psetbook to finish…");
    await sleep(50 + 100 * Math.random());
  }
  const renewal = setInterval(() => fs.utimes(claim, new Date(), new Date(), () => {}), 1000);
  try {
    return await work();
  } finally {
    clearInterval(renewal);
    fs.rmSync(claim, { force: true });
    // This fails, harmlessly, when someone else has just put in a claim.
    fs.rmdir(folder, () => {});
  }
}

module.exports = { withLock };
