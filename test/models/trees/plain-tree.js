// The plain twin of the tree: every threshold of every feature is tried by counting afresh.

function impurity(labels, criterion) {
  const shares = [...new Set(labels)].map(
    (k) => labels.filter((label) => label === k).length / labels.length,
  );
  return shares.reduce(
    (total, p) => total + (criterion === "gini" ? p * (1 - p) : -p * Math.log(p)),
    0,
  );
}

/** Nested [feature, threshold, left, right], with the number of rows at a leaf. */
function plainTree(X, y, { criterion = "gini", maxDepth = Infinity, minSamplesLeaf = 1 }) {
  function grow(rows, depth) {
    const cost = (part) =>
      part.length *
      impurity(
        part.map((i) => y[i]),
        criterion,
      );
    if (depth >= maxDepth || cost(rows) === 0) return rows.length;
    let best;
    X[0].forEach((_, j) => {
      const values = [...new Set(rows.map((i) => X[i][j]))].sort((a, b) => a - b);
      for (const threshold of values.slice(1).map((high, k) => (values[k] + high) / 2)) {
        const sides = [
          rows.filter((i) => X[i][j] <= threshold),
          rows.filter((i) => X[i][j] > threshold),
        ];
        if (sides.some((side) => side.length < minSamplesLeaf)) continue;
        const total = cost(sides[0]) + cost(sides[1]);
        if (!best || total < best.total - 1e-9) best = { total, j, threshold, sides };
      }
    });
    return best
      ? [best.j, best.threshold, ...best.sides.map((side) => grow(side, depth + 1))]
      : rows.length;
  }
  return grow([...X.keys()], 0);
}

/** A fitted tree's arrays in the same nested form. */
function nested(tree, node = 0) {
  const { feature, threshold, left, counts, classCount } = tree;
  if (feature[node] < 0)
    return counts.subarray(node * classCount, (node + 1) * classCount).reduce((a, b) => a + b);
  return [feature[node], threshold[node], nested(tree, left[node]), nested(tree, left[node] + 1)];
}

module.exports = { plainTree, nested };
