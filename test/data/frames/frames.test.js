// West of Greenwich, a date read in local time falls on the day before.
process.env.TZ = "America/Los_Angeles";
const assert = require("node:assert/strict");
const { spawnSync } = require("node:child_process");
const path = require("node:path");
const { test } = require("node:test");
const { inspect } = require("node:util");
const { loadTitanic, np, Random, range, readCsv } = require("psetbook");
const { fileWith, folderWith, readText, ROOT } = require("../../support/files");

const PEOPLE = path.join(__dirname, "people.csv");
readCsv(PEOPLE);
const dfd = require("danfojs-node");

/** The variables of record.py. `ports` is a frame of danfo's own. */
function variables() {
  const df = readCsv(PEOPLE);
  const { age, fare, id: ids, sex, name, born } = df;
  const nums = df.loc({ columns: ["age", "fare", "id"] });
  const ports = new dfd.DataFrame({ port: ["S", "C", "X", "S", null], fare: [1, 2, 3, 4, 5] });
  return { dfd, np, df, nums, ports, age, fare, ids, sex, name, born, older: df.sortValues("age") };
}

function evaluate(call, scope = variables()) {
  return new Function(...Object.keys(scope), `return ${call}`)(...Object.values(scope));
}

function plain(x) {
  if (x instanceof dfd.DataFrame)
    return plain({ columns: x.columns, index: x.index, values: x.values });
  if (x instanceof dfd.Series) return plain({ index: x.index, values: x.values });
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
  ["DataFrame", "nums.tensor", /would round 0.42 in "age". np.array/],
  ["DataFrame", "df.mean({ axis: 0 })", /holds text such as "Ames, Ann".*selectDtypes/],
  ["DataFrame", "df.plot('x')", /lineChart/],
  ["DataFrame", "df.sortValues('age', { descending: true })", /no option "descending"/],
  ["DataFrame", "df.sum({ axis: 2 })", /axis must be 0 or 1/],
  ["DataFrame", "df.loc({ columns: ['agee'] })", /no label "agee"/],
  ["DataFrame", "df.iloc({ rows: [8] })", /out of range/],
  ["DataFrame", "df.query(age)", /true and false/],
  ["DataFrame", "df.query([true])", /1 entries, where 8/],
  ["DataFrame", "df.asType('age', 'int32')", /fillNa or dropNa/],
  ["DataFrame", "df.asType('sex', 'float32')", /"female" cannot be float32/],
  ["DataFrame", "df.rename({ age: 'fare' })", /Two columns would be named "fare"/],
  ["DataFrame", "nums.sum({ inplace: true })", /cannot work in place/],
  ["DataFrame", "nums.sub(age)", /pass its .values/],
  ["DataFrame", "nums.mean(0)", /mean takes options in an object: { axis/],
  ["DataFrame", "df.sortValues('age', false)", /1 argument, then options/],
  ["DataFrame", "df.iloc([1])", /{ rows, columns/],
  ["DataFrame", "df.rename({ columns: { age: 'x' } })", /rename\({ age/],
  ["Series", "sex.valueCounts({ dropna: false })", /no option "dropna"/],
  ["Series", "ids.tensor", /would round 1700000001/],
  ["Series", "age.plot('x')", /lineChart/],
  ["Series", "age.add(fare.dropNa())", /pass its .values/],
  ["Series", "age.dropNa().add(fare)", /pass its .values/],
  ["Series", "sex.lt(3)", /have no order/],
  ["Series", "age.str", /asType\("string"\)/],
  ["Series", "name.dt.year()", /"Ames, Ann" is not a date/],
  ["Series", "age.iloc([1]).argMax()", /no value/],
  ["Groupby", "df.groupby(['sex']).mean()", /col\(/],
  ["Groupby", "df.groupby(['sex']).getGroup(['x'])", /no group/],
  ["Groupby", "df.groupby(['gender'])", /no column "gender"/],
  ["functions", "new dfd.StandardScaler().fit(nums)", /psetbook's StandardScaler/],
  ["functions", "new dfd.MinMaxScaler().fit(age)", /sub and div/],
  ["functions", "new dfd.LabelEncoder().fit(sex)", /getDummies or map/],
  ["functions", "new dfd.OneHotEncoder().fit(sex)", /getDummies or map/],
];

test("each call gives pandas's answer, and changes nothing that it was given", async (t) => {
  const scope = variables();
  for (const [, call, expected] of recorded) {
    await t.test(call, async () => {
      assert.deepEqual(snapped(plain(await evaluate(call, scope)), expected), expected);
    });
  }
  assert.deepEqual(
    plain(evaluate("[df.copy(), nums.copy(), age.copy()]", scope)),
    plain(evaluate("[df, nums, age]")),
  );
});

test("a call that has no right answer names one that has", () => {
  for (const [, call, message] of REFUSED) assert.throws(() => evaluate(call), message, call);
});

test("no public method of danfo is left out", () => {
  const types = path.join(ROOT, "node_modules/danfojs-node/dist/danfojs-base");
  const members = (...files) =>
    files.flatMap((file) =>
      [...readText(types, `${file}.d.ts`).matchAll(/^ {4}(?:get )?(\w+)\(/gm)].map(
        ([, name]) => name,
      ),
    );
  const publicNames = {
    DataFrame: members("core/generic", "core/frame"),
    Series: members("core/generic", "core/series"),
    Str: members("core/strings"),
    Dt: members("core/datetime"),
    Groupby: members("aggregators/groupby"),
    functions: Object.keys(dfd),
  };
  const testedBelow = /^(toString|print|config|toExcel)$/;
  const takeNoFrame =
    /^(constructor|(read|stream|convert|__).*|dateRange|tensorflow|Config|Utils|NDframe|DataFrame|Series|Str|Dt)$/;
  assert.ok(Object.values(publicNames).flat().length > 200);
  for (const [owner, names] of Object.entries(publicNames)) {
    const calls = [...recorded, ...REFUSED].flatMap((entry) =>
      entry[0] === owner ? entry[1] : [],
    );
    const isCovered = (name) =>
      testedBelow.test(name) || takeNoFrame.test(name) || new RegExp(`\\.${name}\\b`).test(calls);
    assert.deepEqual(
      names.filter((name) => !isCovered(name)),
      [],
      owner,
    );
  }
});

test("frames print, and go to a workbook with empty cells for gaps", () => {
  const { df, nums, sex } = variables();
  assert.match(`${nums}`, /38 +│ 71.2833 +│ 1700000001/);
  assert.match(inspect(sex), /0 │ female/);
  assert.doesNotThrow(() => `${sex.head(0)}${df.head(0)}`);
  nums.config.setMaxRow(1);
  assert.doesNotMatch(`${nums}`, /1700000003/);
  const filePath = path.join(folderWith(), "people.xlsx");
  nums.toExcel({ filePath });
  const { A2, A3, C4 } = require("xlsx").readFile(filePath).Sheets.Sheet1;
  assert.deepEqual([A2.v, A3, C4.v], [38, undefined, 9007199254740000]);
});

test("inplace changes its own frame only", () => {
  const { df, sex } = variables();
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
  sex.str.toUpperCase({ inplace: true });
  copy.double = copy.a.mul(2);
  copy.a = copy.a.values.map(() => 1);
  assert.deepEqual([sex.iat(0), copy.at(0, "double"), copy.a.sum()], ["FEMALE", 76, copy.shape[0]]);
  assert.deepEqual(plain(df), before);
});

test("our frames are danfo's, and danfo's own frames stay as they are", () => {
  const { df, age, ports } = variables();
  assert.ok(df.head() instanceof dfd.DataFrame && age.abs() instanceof dfd.Series);
  assert.ok(df.sex.str instanceof dfd.Str && df.born.dt instanceof dfd.Dt);
  assert.deepEqual(dfd.concat({ dfList: [ports.copy(), ports], axis: 0 }).shape, [10, 2]);
  assert.deepEqual(new dfd.Series([1, 2, 6]).median(), 2);
  assert.deepEqual(new dfd.DataFrame([[1, 2]]).add(1).values, [[2, 3]]);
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

test("a slip that would change nothing, or only a part, is refused or harmless", () => {
  const { df, age } = variables();
  const before = structuredClone(plain(df));
  for (const name of ["diff", "size", "shape", "columns"])
    assert.throws(() => (df[name] = age), /cannot be assigned to. Use addColumn/);
  assert.throws(() => age > 30, /Use gt/);
  df.columns.sort();
  df.copy().values.reverse();
  assert.deepEqual(plain(df), before);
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

test("a first frame loads neither TensorFlow nor mathjs, and warns of nothing", () => {
  const program = `const frame = require("psetbook").readCsv(${JSON.stringify(PEOPLE)});
    String(frame.describe());
    console.log(Object.keys(require.cache).filter((file) => /node_modules.(@tensorflow|mathjs|request)/.test(file)).length);
    frame.column("class").tensor.sum().arraySync();`;
  const { stdout, stderr } = spawnSync(process.execPath, ["-e", program], { cwd: ROOT });
  assert.deepEqual([`${stdout}`, `${stderr}`], ["0\n", ""]);
});

test("a function taken from danfo before the first frame is right or refused", () => {
  const program = `const danfo = require("danfojs-node"), { concat, merge, getDummies, toDateTime } = danfo;
    const df = require("psetbook").readCsv(${JSON.stringify(PEOPLE)});
    const assert = require("node:assert");
    assert.throws(() => concat({ dfList: [df, df], axis: 0 }), /on its module/);
    assert.throws(() => merge({ left: df, right: df, on: ["id"], how: "left" }), /on its module/);
    assert.throws(() => getDummies(df), /on its module/);
    assert.deepStrictEqual(toDateTime(df.born).month().values, df.born.dt.month().values);
    console.log(danfo.concat({ dfList: [df, df], axis: 0 }).groupby(["sex"]).col(["age"]).max().values.join());`;
  const { stdout, stderr } = spawnSync(process.execPath, ["-e", program], { cwd: ROOT });
  assert.equal(`${stdout}`, "female,38,male,80\n", `${stderr}`);
});
