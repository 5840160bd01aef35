const assert = require("node:assert/strict");
const path = require("node:path");
const { test } = require("node:test");
const {
  loadPoints,
  loadSpam,
  loadSparseImage,
  loadTitanic,
  median,
  polynomialFeatures,
  stableRateLimit,
  sum,
  TitanicPreprocessor,
} = require("psetbook");
const { npy } = require("../support/array-files");
const { folderWith, needsOutsideData, outside, readText, ROOT } = require("../support/files");
const { capture } = require("../support/host");

async function load(loader, data, home = folderWith()) {
  Object.assign(process.env, { PSETBOOK_DATA: data, PSETBOOK_HOME: home });
  return (await capture(loader)).value;
}

const [TRAINING, TEST] = ["training", "test"].map((part) =>
  readText(ROOT, `data/titanic-${part}.csv`),
);
const titanicFrom = (training, test = TEST) =>
  load(
    loadTitanic,
    folderWith({ "a/Titanic_Training.CSV": training, "b/c/titanic_testing_data.csv": test }),
  );
const contents = ({ training, labels, test }) => [training.values, labels, test.values];

test("the built-in sets have their stated sizes, and say that they are built in", async () => {
  const [titanic, spam, { image }] = await load(
    () => [loadTitanic(), loadSpam(), loadSparseImage()],
    "builtin",
  );
  assert.deepEqual(
    [
      titanic.labels.length + titanic.testLabels.length,
      sum(titanic.labels) + sum(titanic.testLabels),
    ],
    [891, 342],
  );
  assert.deepEqual(
    [
      spam.training.rows + spam.test.rows,
      spam.training.cols,
      sum(spam.labels) + sum(spam.testLabels),
    ],
    [6046, 32, 1896],
  );
  assert.deepEqual([image.shape, titanic.source.origin], [[91, 120], "built-in"]);
  assert.ok(Math.abs(sum(image.data) - 476) < 50, `${sum(image.data)} lit pixels`);
  for (const { x } of await load(() => [loadPoints(1), loadPoints(2)], "builtin")) {
    assert.ok(stableRateLimit(polynomialFeatures(x, 5), 10) > 0.1);
  }
});

test("a set comes from --data, then from the store, and then from the package", async () => {
  const home = folderWith({ "data/helper.npy": npy([1, 2], [2, 2]) });
  const shapeFrom = async (data) => (await load(loadSparseImage, data, home)).image.shape;
  assert.deepEqual(await shapeFrom(folderWith({ "x/y/helper.npy": npy([1, 1], [1]) })), [1, 1]);
  assert.deepEqual(await shapeFrom(folderWith({ "points1.mat": "" })), [1, 2]);
  assert.deepEqual(await shapeFrom(""), [1, 2]);
  assert.deepEqual(await shapeFrom("builtin"), [91, 120]);
});

test("a folder with none of the files, half a set, a bad file or two versions is an error", async () => {
  await assert.rejects(
    load(loadSpam, folderWith({ "notes.txt": "" })),
    /none of the course's files/,
  );
  await assert.rejects(
    load(loadTitanic, folderWith({ "titanic_training.csv": TRAINING })),
    /titanic_testing_data\.csv is missing/,
  );
  await assert.rejects(
    load(loadSpam, folderWith({ "spam_data.mat": "<html>" })),
    /spam_data\.mat: /,
  );
  await assert.rejects(
    load(loadSparseImage, folderWith({ "a/helper.npy": "1", "b/helper.npy": "2" })),
    /differ/,
  );
});

test("the Titanic file gives the same passengers however it was saved", async () => {
  const clean = contents(await titanicFrom(TRAINING));
  const kaggle = TRAINING.trim()
    .split("\n")
    .map((line, i) =>
      i ? `${i},"Doe, Mr. J ""Jack""",${line}` : `PassengerId,Name,${line.toUpperCase()}`,
    );
  const versions = [
    kaggle.join("\r\n"),
    `\ufeffTitanic passengers;;\n\n${TRAINING.replaceAll(",", ";").replace(/(?<=;\d+)\.(?=\d+;)/g, ",")}`,
    TRAINING.replaceAll(",", "\t"),
    TRAINING.replaceAll(",male", ", MALE ")
      .replaceAll(",female", ",Female")
      .replace(/,(?=,)/g, ",NA"),
    TRAINING.replace(/^1,/gm, "yes,").replace(/^0,/gm, "No,").replace(/,S$/gm, ",Southampton"),
  ];
  for (const text of versions) assert.deepEqual(contents(await titanicFrom(text)), clean);
  await assert.rejects(
    titanicFrom(TRAINING.replace(",22,", ",twenty,")),
    /line 2, column "age": "twenty" is not a number/,
  );
  await assert.rejects(
    titanicFrom(TRAINING.replace(",male", ",mael")),
    /line 2, column "sex": "mael" is not female or male/,
  );
  await assert.rejects(titanicFrom(TRAINING.replace(",22,", ",-1,")), /line 2, column "age"/);
});

test("the preprocessor applies what it learned on the training rows alone", async () => {
  const header = "pclass,sex,age,sibsp,parch,ticket,fare,cabin,embarked";
  const { training, test } = await titanicFrom(
    `survived,${header}\n1,1,female,10,0,0,A,5.5,C1,S\n0,3,male,,1,0,B,1,,S\n0,3,male,30,0,2,C,2,,C\n`,
    `${header}\n2,male,,0,0,D,,,Q\n2,,90,0,0,E,0.1,B2,\n`,
  );
  const preprocessor = new TitanicPreprocessor().fit(training);
  assert.deepEqual(preprocessor.features.slice(5), [
    "female",
    "embarked C",
    "embarked S",
    "age known",
    "cabin known",
  ]);
  assert.deepEqual(preprocessor.transform(test).toArray(), [
    [2, 20, 0, 0, 2, 0, 0, 0, 0, 0],
    [2, 90, 0, 0, 0.1, 0, 0, 1, 1, 1],
  ]);
  assert.deepEqual(preprocessor.transform(training).row(0), [1, 10, 0, 0, 5.5, 1, 0, 1, 1, 1]);
});

test("the course's files have their known sizes", needsOutsideData, async () => {
  const [titanic, spam] = await load(
    () => [loadTitanic(), loadSpam()],
    path.resolve(outside("course-data")),
  );
  const ages = titanic.training.column("age").values;
  assert.deepEqual(
    [
      titanic.labels.length,
      titanic.unlabelled,
      titanic.test.shape[0],
      ages.filter(Number.isNaN).length,
    ],
    [999, 1, 310, 195],
  );
  assert.equal(
    new TitanicPreprocessor().fit(titanic.training).fillValues.age,
    median(ages.filter(Number.isFinite)),
  );
  assert.deepEqual(
    [spam.training.shape, spam.test.shape, spam.testLabels],
    [[5172, 32], [5857, 32], undefined],
  );
});
