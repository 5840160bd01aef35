// West of Greenwich, a date read in local time falls on the day before.
process.env.TZ = "America/Los_Angeles";
const assert = require("node:assert/strict");
const { spawnSync } = require("node:child_process");
const path = require("node:path");
const { test } = require("node:test");
const { inspect } = require("node:util");
const psetbook = require("psetbook");
const { capture } = require("../../support/host");
const { fileWith, readText, ROOT } = require("../../support/files");

const { DataFrame, loadTitanic, np, Random, range, readCsv, Series } = psetbook;
const PEOPLE = path.join(__dirname, "people.csv");

/** The variables of record.py. */
function variables(df = readCsv(PEOPLE)) {
  const { age, fare, id: ids, sex, name, born } = df;
  const nums = df.loc({ columns: ["age", "fare", "id"] });
  const ports = new DataFrame({ port: ["S", "C", "X", "S", null], fare: [1, 2, 3, 4, 5] });
  const older = df.sortValues("age");
  return { ...psetbook, df, nums, ports, age, fare, ids, sex, name, born, older };
}

function evaluate(call, scope = variables()) {
  return new Function(...Object.keys(scope), `return ${call}`)(...Object.values(scope));
}

function plain(x) {
  if (x instanceof DataFrame)
    return plain({ columns: x.columns, index: x.axis.index, values: x.values });
  if (x instanceof Series) return plain({ index: x.index, values: x.values });
  if (Array.isArray(x)) return x.map(plain);
  if (typeof x === "number") return Number.isFinite(x) ? x + 0 : Number.isNaN(x) ? null : `${x}`;
  if (typeof x !== "object" || x === null) return x;
  return Object.fromEntries(Object.entries(x).map(([key, value]) => [key, plain(value)]));
}

/** `found`, with each number that is within rounding of the expected one replaced by it. */
function snapped(found, expected) {
  if (typeof found === "number" && typeof expected === "number") {
    const exact = Number.isSafeInteger(expected) && Math.abs(expected) < 1e12;
    return Math.abs(found - expected) <= (exact ? 1e-12 : 1e-13 * Math.abs(expected))
      ? expected
      : found;
  }
  if (typeof found !== "object" || found === null) return found;
  const entries = Object.entries(found).map(([key, x]) => [key, snapped(x, expected?.[key])]);
  return Array.isArray(found) ? entries.map(([, x]) => x) : Object.fromEntries(entries);
}

const recorded = readText(__dirname, "pandas.jsonl")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

const REFUSED = [
  ["df.mean({ axis: 0 })", /holds text such as "Ames, Ann".*selectDtypes/],
  ["nums.mean()", /{ axis: 0 }.*{ axis: 1 }/],
  ["nums.cumSum()", /{ axis: 0 }.*{ axis: 1 }/],
  ["nums.mean(0)", /options go in an object/],
  ["nums.dropNa({ axis: 1 })", /"index" or "columns"/],
  ["age.round()", /round\(0\)/],
  ["df.sortValues('age', { descending: true })", /no option "descending"/],
  ["df.sortValues('age', false)", /options go in an object/],
  ["df.sum({ axis: 2 })", /axis must be 0 or 1/],
  ["df.loc({ columns: ['agee'] })", /no label "agee"/],
  ["df['scroes']", /no column "scroes". The columns are name, sex/],
  ["df.iloc({ rows: [8] })", /out of range/],
  ["df.query(age)", /true and false/],
  ["df.query(true)", /true and false/],
  ["df.query([true])", /1 entries, where 8/],
  ["df.asType('age', 'int32')", /fillNa or dropNa/],
  ["df.asType('sex', 'float32')", /"female" cannot be float32/],
  ["df.rename({ age: 'fare' })", /Two columns would be named "fare"/],
  ["nums.sum({ axis: 0, inplace: true })", /cannot work in place/],
  ["df['age'].fillNa(0, { inplace: true })", /frame would not change/],
  ["df['age'].set(0, 1)", /frame would not change/],
  ["sex.str.toUpperCase({ inplace: true })", /cannot work in place/],
  ["df.iloc[0]", /takes parentheses/],
  ["df.loc[0] = 1", /use set/],
  ["df[['age', 'sex']]", /frame.select/],
  ["df[age.gt(1)]", /frame.query/],
  ["age[age.gt(1)]", /series.loc/],
  ["df.sort_values('age')", /spelled sortValues/],
  ["age.between(1, 2, { inclusive: 'left' })", /no option "inclusive"/],
  ["df.setIndex('sex').at('male', 'age')", /5 rows have the label/],
  ["df.sql('select agee from self')", /agee/],
  ["age[0]", /iat\(0\)/],
  ["age[0] = 1", /series.set/],
  ["age + fare", /a.add\(b\)/],
  ["age > 30", /a.gt\(b\)/],
  ["nums.sub(age)", /pass its .values/],
  ["age.add(fare.dropNa())", /pass its .values/],
  ["age.dropNa().add(fare)", /pass its .values/],
  ["sex.lt(3)", /have no order/],
  ["born.gt('1/2/1890')", /day or the month/],
  ["born.gt('soon')", /have no order/],
  ["age.str", /asType\("string"\)/],
  ["name.dt.year()", /"Ames, Ann" is not a date/],
  ["age.iloc([1]).argMax()", /has a value/],
  ["sex.valueCounts().resetIndex()", /drop: false/],
  ["df.groupby(['sex']).mean()", /col\(/],
  ["df.groupby(['sex']).getGroup(['x'])", /no group/],
  ["df.groupby(['gender'])", /no column "gender"/],
  ["df.pivot({ index: 'sex', columns: 'class', values: 'age' })", /pivotTable/],
  ["new DataFrame({ a: [1], b: [1, 2] })", /"a" has 1 values, but "b" has 2/],
  ["new DataFrame(np.eye(2), { columns: ['a'] })", /1 entries, where 2/],
];

const SOURCES = {
  "a file": (df) => df,
  records: (df) => new DataFrame(df.toRecords()),
  columns: (df) =>
    new DataFrame(Object.fromEntries(df.columns.map((name) => [name, df[name].values]))),
  polars: (df) => new DataFrame(df.toPolars()).asType({ id: "int", class: "int" }),
};

for (const [source, remake] of Object.entries(SOURCES)) {
  test(`a frame from ${source} gives pandas's answers, and no call changes it`, () => {
    const scope = variables(remake(readCsv(PEOPLE)));
    const wrong = recorded.flatMap(([, call, expected]) => {
      try {
        assert.deepEqual(snapped(plain(evaluate(call, scope)), expected), expected);
        return [];
      } catch (error) {
        return `${call}: ${error.actual ? JSON.stringify([error.actual, expected]) : error}`;
      }
    });
    assert.deepEqual(wrong, []);
    assert.deepEqual(plain(evaluate("[df, nums, age]", scope)), plain(evaluate("[df, nums, age]")));
  });
}

test("a call that has no right answer names one that has", () => {
  const scope = variables();
  for (const [call, message] of REFUSED) assert.throws(() => evaluate(call, scope), message, call);
});

test("a frame prints whole, or says what it leaves out", () => {
  const frame = new DataFrame({ n: range(100), x: range(100).map((i) => i / 4) });
  assert.equal(inspect(frame.head(2)), "   n     x\n0  0  0.00\n1  1  0.25");
  assert.equal(`${frame.head(20)}`.split("\n").length, 21);
  assert.match(`${frame}`, /\n99 +99 +24.75\n\[the first 5 and the last 5 of 100 rows\]$/);
  assert.match(`${frame.T}`, /\[20 of 100 columns\]$/);
  assert.match(`${frame.x.head(0)}`, /no rows/);
});

test("inplace changes its own frame only", () => {
  const { df } = variables();
  const [copy, before] = [df.copy(), plain(df)];
  const steps = [
    "fillNa(0, { columns: ['age'], $ })",
    "sortValues('fare', { $ })",
    "dropNa({ $ })",
    "rename({ age: 'a' }, { $ })",
    "getDummies({ columns: 'sex', $ })",
  ];
  let expected = df;
  for (const step of steps) {
    assert.equal(evaluate(`copy.${step.replace("$", "inplace: true")}`, { copy }), undefined);
    expected = evaluate(`expected.${step.replace("$", "")}`, { expected });
    assert.deepEqual(plain(copy), plain(expected), step);
  }
  copy.double = copy.a.mul(2);
  copy.a = copy.a.values.map(() => 1);
  assert.deepEqual([copy.at(0, "double"), copy.a.sum()], [76, copy.shape[0]]);
  assert.deepEqual(plain(df), before);
});

test("a file's True and False count as booleans", () => {
  const frame = readCsv(fileWith("ok,n\nTrue,1\nFalse,2\nFalse,4\nTrue,8\nTrue,16"));
  const { ok, n } = frame;
  for (const mask of [ok, ok.eq(true), ok.eq("True"), ok.eq(1), ok.and(ok), ok.asType("boolean")])
    assert.equal(frame.query(mask).n.sum(), 25);
  for (const numbers of [ok, ok.asType("int32"), ok.map({ true: 1, false: 0 })])
    assert.equal(numbers.mean(), 0.6);
  assert.deepEqual([ok.any(), ok.all(), n.isNa().any(), n.gt(0).all()], [true, false, false, true]);
  assert.deepEqual([ok.valueCounts().idxMax(), ok.valueCounts().idxMin()], ["True", "False"]);
  assert.equal(frame.query(n.isIn([2, 3, 8])).n.sum(), 10);
});

test("a frame shares nothing that can change", () => {
  const [X, list] = [np.eye(2), [2, 1]];
  const frames = [new DataFrame(X), new DataFrame({ a: X.at(0), b: list })];
  const before = structuredClone(plain(frames));
  X.set([0, 0], 9);
  list.sort();
  frames[1].b.values.sort();
  frames[1].values.reverse();
  frames[1].columns.reverse();
  frames[1].b.toNumpy().set(0, 9);
  assert.deepEqual(plain(frames), before);
});

test("a column that is named like a member is never taken for it", () => {
  const names = ["size", "index", "shape", "length", "values", "columns", "count", "data", "dtype"];
  const rows = range(12).map((i) => names.map((_, j) => Math.sin(i * (j + 1))));
  const frame = new DataFrame(rows, { columns: names });
  for (const name of names.slice(0, -2))
    assert.throws(() => frame[name].sum(), /frame.column\(/, name);
  assert.equal(frame.count({ axis: 0 }).sum(), 108);
  frame["size"] = 2;
  assert.equal(frame.column("size").sum(), 24);
  const { train } = psetbook.trainTestSplit(frame);
  const model = new psetbook.StandardScaler().fit(train);
  assert.deepEqual(
    [model.transform(frame).shape, np.array(frame).shape],
    [
      [12, 9],
      [12, 9],
    ],
  );
});

test("dates and times are compared and sorted as times", () => {
  const times = ["10/1/2010 9:00", "9/30/2010 8:26", "9/30/2010 1:05 PM", "9/29/2010"];
  const read = readCsv(fileWith(`at,n\n${times.map((at, n) => `${at},${n}`).join("\n")}`));
  for (const at of [read.column("at"), new Series(times)]) {
    assert.deepEqual(at.gt("9/30/2010").values, [true, true, true, false]);
    assert.deepEqual(at.sortValues().index, [3, 1, 2, 0]);
    assert.deepEqual(at.dt.hours().values, [9, 8, 13, 0]);
  }
  assert.equal(read.column("at").max(), "2010-10-01 09:00:00");
  assert.equal(read.column("at").eq(new Date("2010-09-30T08:26Z")).sum(), 1);
});

test("the oldest man on the Titanic is 80", () => {
  const { training } = loadTitanic();
  const men = training.values.filter((row) => row[training.columns.indexOf("sex")] === "male");
  const ages = men.map((row) => row[training.columns.indexOf("age")]).filter(Number.isFinite);
  const oldest = training.groupby(["sex"]).col(["age"]).max();
  assert.deepEqual([oldest.at(1, "sex"), oldest.at(1, "age_max")], ["male", Math.max(...ages)]);
});

test("sorting and grouping agree with plain twins on random frames", () => {
  const random = new Random(3);
  for (let trial = 0; trial < 40; trial++) {
    const draw = (levels) => (random.integer(6) ? random.integer(levels) / 2 - 2 : NaN);
    const rows = range(2 + random.integer(60)).map((i) => [i, draw(4), draw(1 + trial * 9)]);
    const frame = readCsv(fileWith(`i,k,x\n${rows.join("\n")}\n`));
    const last = (x) => (Number.isNaN(x) ? 1e9 : x);
    const sorted = rows.toSorted((a, b) => last(a[1]) - last(b[1]) || last(a[2]) - last(b[2]));
    assert.deepEqual(frame.sortValues(["k", "x"]).values, sorted);
    const sums = [
      ...Map.groupBy(
        sorted.filter(([, k]) => !Number.isNaN(k)),
        ([, k]) => k,
      ),
    ].map(([k, group]) => [k, group.reduce((total, [, , x]) => total + (x || 0), 0)]);
    assert.deepEqual(frame.groupby(["k"]).col(["x"]).sum().values, sums);
  }
});

test("merging agrees with a plain twin on random frames", () => {
  const random = new Random(5);
  for (let trial = 0; trial < 60; trial++) {
    const spell = [(k) => k, (k) => k * 1e9 + 0.5, (k) => `k${k}`][trial % 3];
    const side = () => range(1 + random.integer(20)).map((i) => [spell(random.integer(9)), i]);
    const [left, right] = [side(), side()];
    const twin = left.flatMap(([key, i]) => {
      const partners = right.filter(([own]) => own === key);
      return partners.length > 0 ? partners.map(([, j]) => [key, i, j]) : [[key, i, NaN]];
    });
    const [a, b] = [left, right].map(
      (rows, k) => new DataFrame(rows, { columns: ["key", `v${k}`] }),
    );
    assert.deepEqual(a.merge(b, { how: "left" }).values, twin);
  }
});

test("merging and grouping on keys that lie far apart agree with a Map", () => {
  const random = new np.random.RandomState(5);
  const pool = [NaN, 0, -0, Infinity, ...range(300).map((k) => k * 1_000_003 + (k % 2) / 2)];
  const draw = (size, most) => Array.from(random.randint(0, most, size), (k) => pool[k]);
  const [keys, others] = [draw(3000, pool.length), [...new Set(draw(400, 200))]];
  const left = new DataFrame({ key: keys });
  const right = new DataFrame({ key: others, row: range(others.length) });
  const rows = new Map(others.map((key, row) => [key, row]));
  assert.deepEqual(
    left.merge(right, { on: "key", how: "left" }).column("row").values,
    keys.map((key) => rows.get(key) ?? NaN),
  );
  const groups = [...Map.groupBy(keys, (key) => key)].filter(([key]) => !Number.isNaN(key));
  assert.deepEqual(
    left.groupby("key").size().column("size").values,
    groups.sort(([a], [b]) => a - b).map(([, members]) => members.length),
  );
});

test("polars' windows on a long series equal those of its short start", () => {
  const random = new Random(2);
  const long = new Series(range(30_000).map(() => (random.integer(5) ? random.normal() : NaN)));
  for (const options of [{}, { minPeriods: 1 }, { minPeriods: 2, center: true }]) {
    for (const name of ["mean", "sum", "min", "max", "median", "std", "var"]) {
      const [found, expected] = [long, long.head(60)].map((own) =>
        plain(own.rolling(4, options)[name]().head(50).round(9)),
      );
      assert.deepEqual(found, expected, `${name} ${inspect(options)}`);
    }
  }
});

test("charts take their names from the labels of a frame or a series", async () => {
  const { nums, sex } = variables();
  const drawn = async (draw) => (await capture(draw)).outputs[0].data["image/svg+xml"];
  assert.equal((await drawn(() => psetbook.heatmap(nums.corr()))).match(/>fare</g).length, 2);
  assert.match(await drawn(() => psetbook.barChart(sex.valueCounts())), />male<[^]*>female</);
});

test("frames load neither danfo nor TensorFlow", () => {
  const program = `String(require("psetbook").readCsv(${JSON.stringify(PEOPLE)}).describe());
    console.log(Object.keys(require.cache).filter((file) => /node_modules.(@tensorflow|danfo)/.test(file)).length);`;
  const { stdout, stderr } = spawnSync(process.execPath, ["-e", program], { cwd: ROOT });
  assert.deepEqual([`${stdout}`, `${stderr}`], ["0\n", ""]);
});

test("crosstab pairs a list with a series by position, whatever the series's labels", () => {
  const actual = new Series(["a", "b", "b"], { index: [7, 0, 1] });
  const predicted = ["a", "a", "b"];
  assert.deepEqual(psetbook.crosstab(predicted, actual).values, [
    [1, 1],
    [0, 1],
  ]);
  assert.deepEqual(psetbook.crosstab(actual, predicted).values, [
    [1, 0],
    [1, 1],
  ]);
  assert.throws(() => psetbook.crosstab(["a"], actual), /3/);
});

test("a column of arrays says how to join them into one", () => {
  const images = new DataFrame({ image: [np.ones(2), np.zeros(2)] }).column("image");
  assert.throws(() => images.toNumpy(), /np\.stack\(series\.values\)/);
  assert.deepEqual(np.stack(images.values).shape, [2, 2]);
});
