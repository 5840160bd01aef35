// Homework about secrets is handed in as it is, and a real key stops the command.
// The keys here are made up, and are put together at run time so that no scanner flags this file.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const AdmZip = require("adm-zip");
const { refuseKeys } = require("../../dist/scripts/hand-in/key-scan");
const { isCredentialFile, secretValues } = require("../../dist/scripts/notebook/secrets");
const { code, markdown, notebook, pdfText, psetbook, succeeds } = require("../support/command");
const { folderWith, readJson, readText } = require("../support/files");

const issued = (letter) => ["ghp", `${letter}1B2c3D4e`.repeat(4)].join("_");
const textOf = (cell) => [cell.source].flat().join("");

test("ciphers, passwords and tokenisers reach the PDF, the zip and a starter unchanged", async () => {
  const files = {
    "passwords.csv": "password,strong\nhunter22,0\ntr0ub4dor&3,1\n",
    "token.ts": 'export const accessToken = "<|begin_of_text|>";\n',
    "keys.ts": 'export const privateKey = "QWERTYUIOP";\n',
    "secret_test_set/y.txt": "1 0 1\n",
    "secret-santa.txt": "api_key = ann-draws-bob\n",
    "caesar.key": "3\n",
  };
  const cells = [
    markdown("# 1. Ciphers\n\nSee sk-learn-tutorial-part-2 and `secret-santa.txt`."),
    code('import { privateKey } from "./keys";', ["remove-cell"]),
    `import fs from "fs";
import { handIn, readCsv } from "psetbook";
import { accessToken } from "./token";
const secretKey = "LEMONADE", API_KEY = "not-a-real-key";
const shifted = (letter: string, k: number) =>
  String.fromCharCode(65 + ((letter.charCodeAt(0) + secretKey.charCodeAt(k % 8)) % 26));
const read = ["secret_test_set/y.txt", "secret-santa.txt", "caesar.key"].map((name) => fs.readFileSync(name, "utf8"));
const lines = [[..."ATTACK"].map(shifted).join(""), accessToken, privateKey, \`secret_key: "\${API_KEY}"\`];
console.log(lines.join("\\n"), readCsv("passwords.csv").shape[0], read.join(""));
handIn("passwords.txt", lines);`,
  ];
  const root = folderWith({
    "hw/1.ipynb": notebook(...cells),
    ...Object.fromEntries(Object.entries(files).map(([name, text]) => [`hw/${name}`, text])),
  });
  assert.doesNotMatch(await succeeds(psetbook(root, "build", "hw")), /Warning/);
  const pdf = pdfText(path.join(root, "out/hw/writeup.pdf"));
  const shown = ["sk-learn-tutorial-part-2", 'secretKey = "LEMONADE"', "LXFOPK"];
  for (const text of [...shown, 'secret_key: "not-a-real-key"', files["token.ts"].trim()])
    assert.ok(pdf.includes(text), text);

  const unzipped = folderWith();
  new AdmZip(path.join(root, "out/hw/code.zip")).extractAllTo(unzipped);
  await succeeds(psetbook(root, "starter", "hw", "mine"));
  for (const [name, text] of Object.entries(files)) {
    assert.equal(readText(unzipped, "work/hw", name), text);
    assert.equal(readText(root, "mine", name), text);
  }
  assert.deepEqual(
    readJson(unzipped, "work/hw/1.ipynb").cells.map(textOf),
    readJson(root, "hw/1.ipynb").cells.map(textOf),
  );
  await succeeds(psetbook(unzipped, "build", "work/hw"));
  for (const name of ["passwords.txt", "notebooks/1.ipynb", "writeup.pdf"])
    assert.equal(readText(unzipped, "out/hw", name), readText(root, "out/hw", name), name);
});

test("a real key stops build and starter, with each place named, until it is marked", async () => {
  const password = "correct_horse<battery>&staple";
  const computed = (key) => `${JSON.stringify([key.slice(0, 9), key.slice(9)])}.join("")`;
  const root = folderWith({
    "hw/.env": `SERVICE="${password}"\nEPOCHS=100\nMODEL=resnet18\n`,
    "hw/large.txt": `${"a line of text\n".repeat(100_000)}${issued("a")}\n`,
    "hw/aid.ts": `export const key = "${issued("b")}";`,
    "hw/1.ipynb": notebook(
      `import fs from "fs"; import { handIn, lineChart, md, showTable } from "psetbook";
      import "./aid"; (process as any).loadEnvFile(".env"); void fs.readFileSync("large.txt");`,
      "console.log(process.env.EPOCHS, process.env.MODEL);",
      "console.log(process.env.SERVICE);",
      "md`It is ${process.env.SERVICE}.`;",
      "showTable([{ value: process.env.SERVICE }]);",
      `lineChart([1, 2], { title: ${computed(issued("c"))} });`,
      `lineChart([1, 2], { label: process.env.SERVICE });`,
      `handIn("answer.txt", ${computed(issued("d"))});`,
      markdown(`My key is ${issued("e")}.`),
      code(`const mine = "${issued("f")}";`, ["remove-cell"]),
    ),
  });
  const placesIn = (output) => output.match(/(?<=^ {2})\S.*?(?=: (a key|the value))/gm);
  const built = await psetbook(root, "build", "hw");
  assert.equal(built.status, 1);
  assert.deepEqual(placesIn(built.output), [
    ...[3, 4, 5, 6, 7].map((cell) => `1.ipynb, the output of cell ${cell}`),
    ...["1.ipynb, cell 9", "1.ipynb, cell 10"],
    ...["aid.ts, line 1", "large.txt, line 100001", "answer.txt, line 1"],
  ]);
  assert.match(built.output, /the value of SERVICE in \.env/);
  assert.doesNotMatch(built.output, /horse|1B2c3D4e/);

  const started = await psetbook(root, "starter", "hw", "mine");
  assert.deepEqual(placesIn(started.output), [
    "1.ipynb, cell 9",
    "aid.ts, line 1",
    "large.txt, line 100001",
  ]);
  assert.equal(started.status, 1);
  assert.deepEqual(fs.readdirSync(root), ["hw"]);

  const ids = built.output.match(/(?<=^ {2}(?!large).*id ")\w+/gm);
  const notSecret = [...ids, "large.txt"];
  fs.writeFileSync(path.join(root, "hw/assignment.json"), JSON.stringify({ notSecret }));
  assert.match(await succeeds(psetbook(root, "build", "hw")), /leaves out hw\/\.env/);
  assert.equal(readText(root, "out/hw/answer.txt"), issued("d"));
});

test("a key is found wherever a large file is cut, and in the forms that students meet", async () => {
  const keys = [
    issued("a"),
    ["hf", "aBcDeFgHiJkLmNoPq".repeat(2)].join("_"),
    ["AI", "za", "Sy-b_c1".repeat(5)].join(""),
    ["AK", "IA", "Q2W3E4R5T6Y7U2I3"].join(""),
  ];
  for (const key of keys) {
    for (const offset of [0, 2 ** 20 - 10, 2 ** 20]) {
      const content = Buffer.from(`${" ".repeat(offset)}${key} `);
      await assert.rejects(refuseKeys([{ place: "f", content }], new Map()), /f, line 1: a/, key);
    }
  }
});

test("credential files are known by their whole names, and their values are collected", () => {
  const credentials = {
    ".env": "TOKEN='one two three' # a comment\nDATA=../hw/.cache/sets\nDEVICE=cuda\n",
    "kaggle.json": '{ "username": "ann-the-student", "key": "0f3a9c1d5e7b" }',
    "secrets.yaml": "db:\n  host: localhost\n  password: tr0ub4dor&3\n",
    "hf_token.txt": "bare-value\n",
    ".netrc": "machine example.invalid login ann password in-netrc\n",
    ".cache/hub/token": "x",
    "server.key": `-----BEGIN ${"PRIVATE"} KEY-----`,
  };
  const data = ["token_ids.json", "passwords.csv", "public.pem", ".cache/sets/iris.csv"];
  const files = { ...credentials, ...Object.fromEntries(data.map((name) => [name, "x"])) };
  const root = folderWith(
    Object.fromEntries(Object.entries(files).map(([name, text]) => [`hw/${name}`, text])),
  );
  const folder = path.join(root, "hw");
  assert.deepEqual(
    Object.keys(files).filter((name) => isCredentialFile(folder, path.join(folder, name))),
    Object.keys(credentials),
  );
  assert.deepEqual([...secretValues(folder, [path.join(folder, ".netrc")]).keys()].sort(), [
    "0f3a9c1d5e7b",
    "bare-value",
    "in-netrc",
    "one two three",
    "tr0ub4dor&3",
  ]);
});
