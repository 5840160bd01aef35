const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { cdist, NDArray, ndimage, np, pdist, squareform, stats } = require("psetbook");

const linesOf = (name) => fs.readFileSync(path.join(__dirname, name), "utf8").trim().split("\n");
const lines = linesOf("numpy-cases.txt").filter((line) => line && !line.startsWith("#"));
const definitions = lines.filter((line) => line.includes(" := "));
const cases = lines.filter((line) => !line.includes(" := ")).map((line) => line.split(" # ")[0]);
const answers = new Map(linesOf("numpy-answers.jsonl").map((line) => JSON.parse(line)));

function changed(array, change) {
  const copy = array.copy();
  change(copy);
  return copy;
}

function evaluate(expression) {
  const setUp = definitions.map((line) => `const ${line.replace(" := ", " = ")};`).join("");
  const scope = { np, stats, ndimage, cdist, pdist, squareform, changed };
  return new Function(...Object.keys(scope), `${setUp} return ${expression};`)(
    ...Object.values(scope),
  );
}

function assertSame(ours, theirs, place) {
  if (theirs?.shape) {
    assert.ok(ours instanceof NDArray, `${place} is not an array`);
    assert.deepEqual(
      [place, ours.shape, ours.dtype === "bool"],
      [place, theirs.shape, theirs.mask],
    );
    assertSame([...ours.data], theirs.data, `${place}.data`);
  } else if (Array.isArray(theirs)) {
    assert.ok(Array.isArray(ours) && ours.length === theirs.length, `${place} is no such list`);
    theirs.forEach((item, i) => assertSame(ours[i], item, `${place}[${i}]`));
  } else if (typeof ours === "number" && typeof theirs === "number") {
    const close = Math.abs(ours - theirs) <= 1e-13 * (1 + Math.abs(theirs));
    assert.ok(close, `${place} is ${ours}, not ${theirs}`);
  } else {
    assert.equal(typeof ours === "number" ? String(ours) : (ours ?? null), theirs, place);
  }
}

test("each case gives NumPy's answer", () => {
  assert.deepEqual([...answers.keys()], cases, "Run record-numpy.py again.");
  const wrong = cases.flatMap((expression) => {
    try {
      assertSame(evaluate(expression), answers.get(expression), "the result");
      return [];
    } catch (error) {
      return [`${expression}: ${error.message}`];
    }
  });
  assert.deepEqual(wrong, []);
});

test("every name has a case, and a description for Shift+Tab", () => {
  const ts = require("typescript");
  const entry = path.join(__dirname, "../../dist/lib/index.d.ts");
  const program = ts.createProgram([entry], { types: [], lib: ["lib.es2022.d.ts"] });
  const checker = program.getTypeChecker();
  const resolved = (symbol) =>
    symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
  const child = (symbols, name) => resolved(symbols.find((symbol) => symbol.name === name));
  const exported = checker.getExportsOfModule(
    checker.getSymbolAtLocation(program.getSourceFile(entry)),
  );
  const inNp = checker.getTypeOfSymbol(child(exported, "np")).getProperties();
  const groups = {
    "np.": inNp.filter(({ name }) => name !== "linalg"),
    "np.linalg.": checker.getExportsOfModule(child(inNp, "linalg")),
    "np.random.": checker.getTypeOfSymbol(child(inNp, "random")).getProperties(),
    ".": checker.getDeclaredTypeOfSymbol(child(exported, "NDArray")).getProperties(),
  };
  const text = cases.join("\n").replaceAll(/(?<!np\.\w*)\./g, " .");
  let count = 0;
  for (const [prefix, symbols] of Object.entries(groups)) {
    for (const symbol of symbols) {
      const [declaration] = resolved(symbol).declarations;
      const hidden = ts.getCombinedModifierFlags(declaration) & ts.ModifierFlags.Private;
      if (hidden || !/^[a-z]/i.test(symbol.name)) continue;
      const name = prefix + symbol.name;
      assert.ok(
        resolved(symbol).getDocumentationComment(checker).length > 0,
        `${name} has no description`,
      );
      // Files, printing and tensors have tests of their own.
      if (
        !declaration.getSourceFile().fileName.includes("/lib/array/") ||
        [".toString", ".toTensor"].includes(name)
      )
        continue;
      const call = new RegExp(`${prefix === "." ? " " : ""}${name.replaceAll(".", "\\.")}\\b`);
      assert.ok(call.test(text.replaceAll("np .", "np.")), `${name} has no case`);
      count++;
    }
  }
  assert.ok(count > 200);
});
