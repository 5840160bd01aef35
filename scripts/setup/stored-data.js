// Version 0.1 stored the course's files in the cache folder. They are moved out of it.
const fs = require("node:fs");
const path = require("node:path");
const { homeFolder, storeFolder } = require("../../lib/core/folders");
const { withLock } = require("./lock");

/**
 * The two folders may be on different disks. The file is whole in one of them at every moment.
 * @param {string} from
 * @param {string} to
 */
function move(from, to) {
  fs.cpSync(from, `${to}.draft`, { recursive: true, dereference: true });
  const differs = fs.existsSync(to) && !fs.readFileSync(to).equals(fs.readFileSync(from));
  // The cache's copy came after the last move, so it is the newer. The other is not thrown away.
  if (differs) fs.renameSync(to, `${to}.before-${Date.now()}`);
  fs.renameSync(`${to}.draft`, to);
  fs.rmSync(from, { recursive: true });
}

async function moveStoredData() {
  const [old, store] = [path.join(homeFolder(), "data"), storeFolder()];
  if (old === store || !fs.existsSync(old)) return;
  await withLock(path.join(homeFolder(), "data.lock"), () => {
    if (!fs.existsSync(old)) return;
    fs.mkdirSync(store, { recursive: true });
    if (fs.realpathSync(old) === fs.realpathSync(store)) return;
    for (const name of fs.readdirSync(old)) move(path.join(old, name), path.join(store, name));
    fs.rmSync(old, { recursive: true });
    console.error(`Your stored course files have moved to ${store}, out of the cache.`);
  });
}

module.exports = { moveStoredData };
