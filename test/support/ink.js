// Pictures as the sets of their dark pixels, to compare two renderings of one thing.
const { PNG } = require("pngjs");

/** The dark pixels of a PNG, as the list of their columns in each row. */
function inkRows(png) {
  const { width, height, data } = PNG.sync.read(png);
  return Array.from({ length: height }, (_, y) => {
    const row = [];
    for (let x = 0, at = 4 * y * width; x < width; x++, at += 4)
      if (Math.min(data[at], data[at + 1], data[at + 2]) < 170) row.push(x);
    return row;
  });
}

/** What stands between the rules, which are rows with `ruleLength` pixels. Each starts at 0, 0. */
function betweenRules(rows, ruleLength) {
  const groups = [[]];
  rows.forEach((row, y) => {
    if (row.length >= ruleLength) groups.push([]);
    else for (const x of row) groups.at(-1).push([x, y]);
  });
  return groups
    .filter((points) => points.length > 0)
    .map((points) => {
      const [left, top] = [0, 1].map((k) =>
        points.reduce((least, p) => Math.min(least, p[k]), Infinity),
      );
      return points.map(([x, y]) => [x - left, y - top]);
    });
}

const sizeOf = (points) =>
  [0, 1].map((k) => 1 + points.reduce((most, p) => Math.max(most, p[k]), 0));

/** How many pixels of `a`, stretched onto `b`, have none of `b` within `reach`. */
function strays(a, b, reach) {
  const [[aWidth, aHeight], [bWidth, bHeight]] = [a, b].map(sizeOf);
  const inked = new Set(b.map(([x, y]) => x * 1e4 + y));
  const steps = Array.from({ length: 2 * reach + 1 }, (_, k) => k - reach);
  return a.filter(([ax, ay]) => {
    const [x, y] = [Math.round((ax * bWidth) / aWidth), Math.round((ay * bHeight) / aHeight)];
    return !steps.some((dx) => steps.some((dy) => inked.has((x + dx) * 1e4 + y + dy)));
  }).length;
}

/** In what way two pictures differ, if they do. `em` is the size of their type in pixels. */
function difference(a, b, em) {
  const [aSize, bSize] = [a, b].map(sizeOf);
  if (aSize.some((length, k) => Math.abs(length - bSize[k]) > 0.12 * em + 0.015 * length))
    return `the sizes are ${aSize} and ${bSize}`;
  const reach = Math.round(0.075 * em);
  const count = strays(a, b, reach) + strays(b, a, reach);
  // This is less than half the ink of a script's digit.
  return count > 0.008 * em * em ? `${count} pixels are astray` : undefined;
}

module.exports = { inkRows, betweenRules, difference };
