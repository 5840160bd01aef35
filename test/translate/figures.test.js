const assert = require("node:assert/strict");
const { test } = require("node:test");
const { run, translateCells } = require("./support");

test("interact makes one call, with each slider at its start", async () => {
  const translation = await translateCells([
    `from ipywidgets import FloatSlider, IntSlider, fixed, interact
def show(n, rate, name):
    print(n, rate, name)
interact(show, rate=FloatSlider(value=0.5), n=IntSlider(min=1, max=9), name=fixed("a"))`,
    `interact(show, rate=(0, 1), n=IntSlider(min=1), name=fixed("a"))`,
  ]);
  assert.equal((await run(translation))[0].text.trim(), "1 0.5 a");
  assert.match(translation.cells[1].declined[0].reason, /with \(0, 1\) as a control/);
});

test("a function that may also return an animation keeps the types of its other results", async () => {
  const translation = await translateCells([
    `import numpy as np
import matplotlib.pyplot as plt
from matplotlib.animation import FuncAnimation
def fit(animate):
    w = np.array([[1, 2], [3, 4]])
    if animate:
        return w, 7, FuncAnimation(plt.figure(), lambda k: k, frames=2)
    return w, 7
w, steps = fit(False)
print(w[1, 0] + steps)`,
  ]);
  assert.equal((await run(translation))[0].text.trim(), "10");
});

test("a test for an older matplotlib keeps only the branch that applies", async () => {
  const { cells } = await translateCells([
    `import matplotlib.pyplot as plt
bands = plt.contourf([[0, 1], [2, 3]])
if hasattr(bands, "get_facecolor"):
    colours = bands.get_facecolor()
else:
    colours = [band.get_facecolor() for band in bands.collections]`,
  ]);
  assert.deepEqual(cells[0].declined, []);
  assert.match(cells[0].code, /^const colours = bands.getFacecolor\(\);$/m);
});
