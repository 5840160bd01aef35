const assert = require("node:assert/strict");
const { test } = require("node:test");
const { withoutMagics } = require("../../dist/scripts/import/magics");

test("a comment goes with a magic only if nothing else stands under it", () => {
  for (const [source, kept] of [
    ["# Plots\n%matplotlib inline\n\n# Data\nx = 1", "# Data\nx = 1"],
    ["x = 1\n\n# Reload\n%load_ext autoreload\n# Always\n%autoreload 2", "x = 1"],
    ["# Set-up\n%matplotlib inline\nx = 1", "# Set-up\nx = 1"],
    ["# Fit\n%time fit()", "# Fit\nfit()"],
    ["# YOUR CODE HERE\n!ls", "# YOUR CODE HERE"],
    ['s = """\n# Title"""\n!ls', 's = """\n# Title"""'],
  ])
    assert.equal(withoutMagics(source).code.trim(), kept);
});
