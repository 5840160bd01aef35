// The starter of each bundled assignment, as a learner goes through it.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { psetbook, succeeds } = require("../support/command");
const { folderWith, readJson, ROOT } = require("../support/files");

/** For each part with an implementation, a plausible slip: the right text, and the wrong one. */
const SLIPS = {
  "cs189-hw12": {
    "2(a)": ["lambda * Math.abs(w)", "lambda * w"],
    "2(b)": ["c.sub(lambda)", "c.add(lambda)"],
    "2(c)": ["c.add(lambda)", "c.sub(lambda)"],
    "2(d)": ["np.abs(c).sub(lambda)", "c.sub(lambda)"],
    "2(e)": ["n + 2 * lambda", "n + lambda"],
    "3(a)": ["X.T.matmul(y)", "X.T.matmul(y).div(X.length)"],
    "3(b)": [".ge(lambda)", ".gt(lambda)"],
    "3(k)": ["sigma ** 2", "sigma"],
    "4(a)": ["np.log2(p)", "np.log(p)"],
    "4(d)": ["replace: true", "replace: false"],
    "4(f)": ["drawn >= m", "drawn > m"],
    "4(h)": ["wrong, vote, -vote", "wrong, -vote, vote"],
    "5(a)": ["u.sub(h)", "h.sub(u)"],
    "5(b)": ["2 * 0.01", "0.01"],
  },
  "cs221-ps2": {
    "1(a)": ["y.sum() / y.length", "y.sum() / (y.length - 1)"],
    "1(b)": ["Sxx - muX ** 2", "Sxx"],
    "1(c-i)": ["ofErrors.add(", "ofErrors.sub("],
    "1(c-ii)": ["lambda / 2", "lambda"],
    "1(c-iii)": ["Math.abs(change)", "change"],
    "2(b)": ["Hot: no, Mild: yes", "Hot: yes, Mild: no"],
    "3(a)": ["firstIsRight ? (5", "!firstIsRight ? (5"],
    "3(b)": ["0.7, 0.7, 0]", "0.7, 0.3, 0]"],
    "3(c)": ["regions[0] + 0.7", "0.7 * regions[0] + 0.7"],
    "3(d)": ["0.7 * regions[2]", "0.7 * regions[1]"],
    "3(e)": ["- 2 * a ** 3", "+ 2 * a ** 3"],
  },
  tour: {
    "1(a)": ["p.sub(p.pow(2))", "p"],
    "1(b)": ["path[k].sub(np", "path[0].sub(np"],
    "2(a)": ["mul(2 * Math.PI)", "mul(Math.PI)"],
    "2(b)": ["shared ? pooled", "!shared ? pooled"],
    "3(a)": ["centres : kMeans(means)", "centres : means"],
    "4(a)": ['vectors.T.at("::-1")', 'vectors.at("::-1")'],
    "4(b)": [".add(X.mean(0))", ""],
    "5(a)": [".add(svm.intercept)", ""],
    "5(b)": ["new StandardScaler(), ", ""],
    "6(a)": ["H.pow(2)", "H"],
    "6(b)": ["network.v.sub", "network.v.add"],
  },
};

const textOf = (cell) => [cell.source].flat().join("");

async function statuses(folder) {
  const { output } = await psetbook(folder, "check", ".");
  return Object.fromEntries(
    [...output.matchAll(/^ {2}(\w+) +(\S+)/gm)].map(([, status, part]) => [part, status]),
  );
}

for (const [name, slips] of Object.entries(SLIPS)) {
  test(`${name}: unanswered as a starter, done with the answers, failing with a slip`, async () => {
    const folder = path.join(folderWith(), name);
    await succeeds(psetbook(ROOT, "starter", name, folder));
    const files = fs.readdirSync(folder).filter((file) => file.endsWith(".ipynb"));
    const starters = Object.fromEntries(files.map((file) => [file, readJson(folder, file)]));
    assert.ok(
      Object.values(starters).every(({ cells }) => cells.every((cell) => !cell.outputs?.length)),
    );
    const stubCount = JSON.stringify(starters).match(/import \{ unanswered \}/g).length;
    assert.equal(stubCount, Object.keys(slips).length, "every implementation has a slip here");

    const atFirst = await statuses(folder);
    assert.deepEqual(
      Object.entries(atFirst).filter(([, status]) => status !== "unanswered"),
      [],
    );

    /** Puts the implementations back, through `change`, and writes something in every gap. */
    function answer(change) {
      for (const [file, starter] of Object.entries(starters)) {
        const solved = readJson(ROOT, "notebooks", name, file).cells;
        let part;
        const cells = starter.cells.map((cell) => {
          part = /^## (\S+)/.exec(textOf(cell))?.[1] ?? part;
          const original = solved.find(({ id }) => id === cell.id);
          if (textOf(cell).includes("// [Fill in: your own code]")) return original;
          if (!textOf(cell).includes("unanswered("))
            return { ...cell, source: textOf(cell).replace(/\[Fill in[^\]]*\]/g, "Mine.") };
          return {
            ...cell,
            source: change(textOf(original), file[0] + part),
          };
        });
        fs.writeFileSync(path.join(folder, file), JSON.stringify({ ...starter, cells }));
      }
    }

    answer((source) => source);
    assert.deepEqual(
      await statuses(folder),
      Object.fromEntries(Object.keys(atFirst).map((part) => [part, "done"])),
    );

    answer((source, part) => {
      assert.ok(source.includes(slips[part][0]), part);
      return source.replace(...slips[part]);
    });
    const slipped = await statuses(folder);
    assert.deepEqual(
      Object.keys(slipped).filter((part) => slipped[part] === "failing"),
      Object.keys(slips),
    );
  });
}
