// psetbook's folders on the user's disk. This is JavaScript because set-up needs it uncompiled.
const os = require("node:os");
const path = require("node:path");

const onMac = process.platform === "darwin";

function cacheFolder() {
  const usual = path.join(os.homedir(), onMac ? "Library/Caches" : ".cache");
  return path.resolve(process.env.XDG_CACHE_HOME || usual, "psetbook");
}

/** What set-up makes. All of it can be made again. */
function homeFolder() {
  return path.resolve(process.env.PSETBOOK_HOME || cacheFolder());
}

/**
 * The files that `data add` stored. A cache may be cleared at any time, so they lie in the user's
 * data folder. A home that the user has chosen is no cache, and holds everything.
 */
function storeFolder() {
  if (homeFolder() !== cacheFolder()) return path.join(homeFolder(), "data");
  const usual = path.join(os.homedir(), onMac ? "Library/Application Support" : ".local/share");
  return path.resolve(process.env.XDG_DATA_HOME || usual, "psetbook/data");
}

module.exports = { homeFolder, storeFolder };
