// Seeded arrays of random shapes, with empty axes, NaN and ties, against twins that work an entry
// at a time from its indices.
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { np, Random, range } = require("psetbook");

const random = new Random(12);
const pick = (items) => items[random.integer(items.length)];
const times = (count, run) => range(count).forEach(() => run());
const placesOf = (shape) =>
  shape.reduce(
    (all, length) => all.flatMap((place) => range(length).map((i) => [...place, i])),
    [[]],
  );
const build = (shape, entry) => ({ shape, data: placesOf(shape).map(entry) });
const entryOf = ({ shape, data }, place) =>
  data[place.reduce((at, i, axis) => at * shape[axis] + i, 0)];
const stretched = (a, place) =>
  entryOf(
    a,
    a.shape.map((length, axis) => (length === 1 ? 0 : place.at(axis - a.shape.length))),
  );

function randomShape(leastRank = 0) {
  const shape = range(leastRank + random.integer(4 - leastRank)).map(() =>
    pick([0, 1, 1, 2, 2, 3, 3, 4, 5]),
  );
  // One long axis reaches the unrolled loops, the slabs and the sorting by buckets.
  return shape.length > 0 && random.uniform() < 0.3
    ? shape.with(random.integer(shape.length), pick([13, 37, 300]))
    : shape;
}

function randomArray(shape) {
  const special = pick([0, 0, 0.1]);
  const ordinary = pick([() => random.normal(), () => random.integer(4) - 1]);
  return build(shape, () =>
    random.uniform() < special ? pick([NaN, Infinity, -Infinity]) : ordinary(),
  );
}

function assertEqual(ours, twin, what) {
  assert.deepEqual(ours.shape, twin.shape, what);
  ours.data.forEach((x, i) => {
    const y = Number(twin.data[i]);
    const same =
      x === y ||
      (x !== x && y !== y) ||
      (Number.isFinite(y) && Math.abs(x - y) <= 1e-11 * (1 + Math.abs(y)));
    if (!same) assert.fail(`${what} on ${twin.shape}: entry ${i} is ${x}, not ${y}`);
  });
}

test("functions of one entry", () => {
  const twins = {
    ...Object.fromEntries(
      "exp expm1 log log1p log2 log10 sqrt abs sign sin cos tan sinh cosh tanh floor ceil"
        .split(" ")
        .map((name) => [name, Math[name]]),
    ),
    arcsin: Math.asin,
    arccos: Math.acos,
    arctan: Math.atan,
    square: (x) => x ** 2,
    expit: (x) => (1 + Math.tanh(x / 2)) / 2,
    isnan: Number.isNaN,
    isfinite: Number.isFinite,
    isinf: (x) => 1 / x === 0,
  };
  for (const [name, twin] of Object.entries(twins)) {
    times(8, () => {
      const a = randomArray(randomShape());
      assertEqual(np[name](a), { ...a, data: a.data.map((x) => twin(x)) }, name);
    });
  }
});

test("arithmetic, comparisons and where broadcast", () => {
  const twins = {
    add: (x, y) => x + y,
    sub: (x, y) => x - y,
    mul: (x, y) => x * y,
    div: (x, y) => x / y,
    gt: (x, y) => x > y,
    ge: (x, y) => x >= y,
    lt: (x, y) => x < y,
    le: (x, y) => x <= y,
    eq: (x, y) => x === y,
    ne: (x, y) => x !== y,
    and: (x, y) => x !== 0 && y !== 0,
    or: (x, y) => x !== 0 || y !== 0,
    pow: (x, y) => (Math.abs(x) === 1 && (x > 0 || 1 / y === 0) ? 1 : x ** y),
    maximum: Math.max,
    minimum: Math.min,
    arctan2: Math.atan2,
  };
  const squashed = (shape) => shape.map((length) => pick([length, length, 1]));
  for (const [name, twin] of Object.entries(twins)) {
    times(40, () => {
      const whole = randomShape();
      const [a, b] = random
        .shuffle([squashed(whole), squashed(whole).slice(random.integer(whole.length + 1))])
        .map(randomArray);
      const shape = whole.map((length, i) =>
        [a, b].some((own) => own.shape.at(i - whole.length) === length) ? length : 1,
      );
      const ours = (other) => (np[name] ? np[name](a, other) : np.array(a)[name](other));
      const [vector, column] = [a.shape, b.shape].sort((s, t) => s.length - t.length);
      if (vector.length === 1 && vector[0] > 1 && String(column) === `${vector},1`)
        return assert.throws(() => ours(b), /A column/);
      assertEqual(
        ours(b),
        build(shape, (place) => twin(stretched(a, place), stretched(b, place))),
        name,
      );
      assertEqual(ours(1.5), { ...a, data: a.data.map((x) => twin(x, 1.5)) }, name);
      assertEqual(
        np.where(a, b, 7),
        build(shape, (place) => (stretched(a, place) !== 0 ? stretched(b, place) : 7)),
        "where",
      );
    });
  }
});

test("broadcasting along an axis too long for one piece", () => {
  const [a, b] = [randomArray([1500, 1, 3]), randomArray([4, 3])];
  assertEqual(
    np.subtract(a, b),
    build([1500, 4, 3], (place) => stretched(a, place) - stretched(b, place)),
    "sub",
  );
});

const total = (lane) => lane.reduce((sum, x) => sum + x, 0);
const mean = (lane) => total(lane) / lane.length;
const variance = (lane, centre = mean(lane)) => mean(lane.map((x) => (x - centre) ** 2));
const byValue = (x, y) => (x !== x) - (y !== y) || x - y || 0;
const laneOf = (a, place, axis) => range(a.shape[axis]).map((i) => entryOf(a, place.with(axis, i)));
const present = (lane) => lane.filter((x) => x === x);

function median(lane) {
  const sorted = lane.toSorted(byValue);
  return lane.includes(NaN) ? NaN : (sorted[(lane.length - 1) >> 1] + sorted[lane.length >> 1]) / 2;
}

test("reductions, overall and along each axis", () => {
  const placeOf = (best) => (lane) => lane.findIndex((x) => [best(...lane)].includes(x));
  const twins = {
    sum: total,
    mean,
    var: variance,
    std: (lane) => Math.sqrt(variance(lane)),
    median,
    prod: (lane) => lane.reduce((product, x) => product * x, 1),
    min: (lane) => Math.min(...lane),
    max: (lane) => Math.max(...lane),
    argmin: placeOf(Math.min),
    argmax: placeOf(Math.max),
    any: (lane) => lane.some((x) => x !== 0),
    all: (lane) => !lane.includes(0),
    countNonzero: (lane) => lane.filter((x) => x !== 0).length,
    logsumexp: (lane) => Math.log(total(lane.map(Math.exp))),
    nansum: (lane) => total(present(lane)),
    nanmean: (lane) => mean(present(lane)),
    nanmedian: (lane) => median(present(lane)),
  };
  for (const [name, twin] of Object.entries(twins)) {
    times(25, () => {
      const a = randomArray(randomShape(1));
      const axis = random.integer(a.shape.length);
      const needsEntries = /min|max/.test(name);
      if (needsEntries && a.shape[axis] === 0)
        return assert.throws(() => np[name](a, axis), /no entries/);
      const kept = build(a.shape.with(axis, 1), (place) => twin(laneOf(a, place, axis)));
      assertEqual(np[name](a, axis, { keepdims: true }), kept, name);
      assertEqual(
        np[name](a, axis - a.shape.length),
        { ...kept, shape: a.shape.toSpliced(axis, 1) },
        name,
      );
      if (a.data.length > 0 || !needsEntries)
        assertEqual(np.array(Number(np[name](a))), { shape: [], data: [twin(a.data)] }, name);
    });
  }
});

test("functions that rearrange or accumulate each lane", () => {
  const twins = [
    [np.sort, (lane) => lane.toSorted(byValue)],
    [np.argsort, (lane) => range(lane.length).sort((i, j) => byValue(lane[i], lane[j]))],
    [np.cumsum, (lane) => lane.map((_, i) => total(lane.slice(0, i + 1)))],
    [np.flip, (lane) => lane.toReversed()],
    [(a, axis) => np.roll(a, 1, axis), (lane) => [...lane.slice(-1), ...lane.slice(0, -1)]],
    [(a, axis) => np.diff(a, 1, axis), (lane) => lane.slice(1).map((x, i) => x - lane[i])],
    [(a, axis) => np.repeat(a, 2, axis), (lane) => lane.flatMap((x) => [x, x])],
    [(a, axis) => np.concatenate([a, a], axis), (lane) => [...lane, ...lane]],
    [(a, axis) => np.concatenate(np.arraySplit(a, 3, axis), axis), (lane) => lane],
  ];
  for (const [ours, twin] of twins) {
    times(25, () => {
      const a = randomArray(randomShape(1));
      const axis = random.integer(a.shape.length);
      const lanes = build(a.shape.with(axis, 1), (place) => twin(laneOf(a, place, axis)));
      const shape = a.shape.with(axis, twin(range(a.shape[axis])).length);
      assertEqual(
        ours(a, axis),
        build(shape, (place) => entryOf(lanes, place.with(axis, 0))[place[axis]]),
        String(twin),
      );
    });
  }
});

test("sorting and selecting hold for keys that crowd a bucket", () => {
  const kinds = [
    () => random.normal(),
    () => random.integer(3),
    () => 10 ** random.uniform(-300, 300),
    () => random.normal() * 5e-324,
    () => pick([-1e308, 1e308, 0, random.uniform()]),
  ];
  for (const draw of kinds) {
    const keys = range(3001).map(draw);
    const order = range(3001).sort((i, j) => byValue(keys[i], keys[j]));
    assert.deepEqual(np.argsort(keys).toArray(), order);
    assert.equal(np.median(keys), keys[order[1500]]);
    for (const k of [0, 5, 700, 3000]) {
      const places = np.argpartition(keys, k).toArray();
      assert.equal(places[k], order[k]);
      assert.deepEqual(new Set(places.slice(0, k)), new Set(order.slice(0, k)));
    }
  }
});

/** An index for one axis, and the places that it selects. */
function randomIndex(length, listAllowed) {
  const all = range(length);
  const kind = pick([
    "slice",
    "slice",
    ...(length > 0 ? ["integer"] : []),
    ...(listAllowed ? ["list", "mask"] : []),
  ]);
  if (kind === "integer") {
    const i = random.integer(length);
    return { kind, index: pick([i, i - length]), places: [i] };
  }
  if (kind !== "slice") {
    const places = all.filter(() => random.uniform() < 0.6);
    if (kind === "list") places.reverse();
    return { kind, places, index: kind === "list" ? places : np.isin(all, places) };
  }
  const [start, stop, step] = [random.integer(13) - 6, random.integer(13) - 6, pick([1, 1, 2, 3])];
  const [ends, places] = pick([
    [`${start}:${stop}`, all.slice(start, stop)],
    [`${start}:`, all.slice(start)],
    [":", all],
  ]);
  if (ends === ":" && random.uniform() < 0.5)
    return { kind, index: `::-${step}`, places: all.toReversed().filter((_, i) => i % step === 0) };
  return { kind, index: `${ends}:${step}`, places: places.filter((_, i) => i % step === 0) };
}

test("at reads, and set writes, the entries that the indices name", () => {
  times(400, () => {
    const a = randomArray(randomShape(1));
    // With the list on the first two axes, NumPy's rule leaves every axis in its place.
    const listAxis = random.integer(2);
    const axes = a.shape.map((length, axis) => randomIndex(length, axis === listAxis));
    if (listAxis === 0 && axes[2]?.kind === "integer") return;
    const sources = placesOf(axes.map(({ places }) => places.length)).map((place) =>
      place.map((i, axis) => axes[axis].places[i]),
    );
    const shape = axes.filter(({ kind }) => kind !== "integer").map(({ places }) => places.length);
    const [array, indices] = [np.array(a), axes.map(({ index }) => index)];
    assertEqual(
      array.at(...indices),
      { shape, data: sources.map((place) => entryOf(a, place)) },
      "at",
    );
    const values = randomArray(shape);
    array.set(indices, values);
    const written = new Map(sources.map((place, i) => [String(place), values.data[i]]));
    assertEqual(
      array,
      build(a.shape, (place) => written.get(String(place)) ?? entryOf(a, place)),
      "set",
    );
  });
});

test("transpose moves each entry with its indices", () => {
  times(60, () => {
    const a = randomArray(randomShape());
    const order = random.shuffle(range(a.shape.length));
    const twin = build(
      order.map((axis) => a.shape[axis]),
      (place) =>
        entryOf(
          a,
          place.map((_, axis) => place[order.indexOf(axis)]),
        ),
    );
    assertEqual(np.transpose(a, order), twin, "transpose");
  });
});

test("products, with either factor transposed", () => {
  const sizes = [
    ...range(60).map(() => range(3).map(() => pick([0, 1, 1, 2, 3, 4, 5, 7, 10, 19]))),
    [3, 11, 601],
    [601, 11, 7],
    [6, 701, 13],
    [100, 110, 105],
    [70, 323, 2],
    [1, 300, 1],
  ];
  for (const [m, k, n] of sizes) {
    const [a, b] = [
      [m, k],
      [k, n],
    ].map((shape) => build(shape, () => random.normal()));
    const twin = build([m, n], ([i, j]) =>
      total(range(k).map((p) => a.data[i * k + p] * b.data[p * n + j])),
    );
    const forms = (own) => [np.array(own), np.transpose(own).T];
    for (const A of forms(a)) {
      for (const B of forms(b)) assertEqual(A.matmul(B), twin, "matmul");
      assertEqual(A.T.matmul(A), A.transpose().matmul(A.copy()), "AᵀA");
    }
    const A = np.array(a);
    assertEqual(A.matmul(A.T), A.matmul(A.transpose()), "AAᵀ");
  }
});

test("no change to one array shows in another", () => {
  const derive = [(a) => a.T, (a) => a.reshape(a.cols, a.rows), (a) => a.at(":"), (a) => a.copy()];
  const rowsOf = (lists, cols) =>
    range(lists.flat().length / cols).map((i) => lists.flat().slice(i * cols, (i + 1) * cols));
  const twins = [
    (r) => r[0].map((_, j) => r.map((row) => row[j])),
    (r) => rowsOf(r, r.length),
    structuredClone,
    structuredClone,
  ];
  times(100, () => {
    const family = [[np.arange(12).reshape(3, 4).copy(), rowsOf(range(12), 4)]];
    times(12, () => {
      const [array, rows] = pick(family);
      const [action, value] = [pick([0, 0, 0, 1, 1, 2, 3, 4, 5, 5]), random.normal()];
      if (action < 4) return family.push([derive[action](array), twins[action](rows)]);
      if (action === 4) return assert.equal(array.get(1, 2), rows[1][2]);
      // Through `data`, even an array that `set` refuses can be changed.
      array.data[1] = value;
      rows[0][1] = value;
    });
    for (const [array, rows] of family) assert.deepEqual(array.toArray(), rows);
  });
});

test("exp, tanh, logaddexp and whole powers are within a few units in the last place of Math's", () => {
  const xs = range(20000).map(() => random.normal() * pick([1e-12, 0.01, 1, 20]));
  const cases = [
    [np.exp(xs), Math.exp, 2],
    [np.tanh(xs), Math.tanh, 3],
    [np.logaddexp(0, xs), (x) => Math.max(x, 0) + Math.log1p(Math.exp(-Math.abs(x))), 4],
    [np.power(xs, 7), (x) => x ** 7, 4],
  ];
  for (const [ours, exact, units] of cases) {
    const errors = ours.map((y, i) => (y === exact(xs[i]) ? 0 : Math.abs(y / exact(xs[i]) - 1)));
    assert.ok(errors.max() <= units * Number.EPSILON, `${exact.name}: ${errors.max()}`);
  }
  assert.equal(np.abs(np.tanh(np.linspace(-41, 41, 20001))).max(), 1);
});
