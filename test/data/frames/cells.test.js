const assert = require("node:assert/strict");
const { test } = require("node:test");
const { notebook, psetbook, succeeds } = require("../../support/command");
const { folderWith, readText } = require("../../support/files");

test("in cells, frames and series are typed", async () => {
  const folder = folderWith({
    "people.csv": readText(__dirname, "people.csv"),
    "frames.ipynb": notebook(
      `import { concat, type NDArray, readCsv, readPickle } from "psetbook";`,
      `const df = readCsv("people.csv");
       const both = concat([df, df]);
       console.log("oldest", both.groupby(["sex"]).col(["age"]).max().values.join());`,
      `const men = df.query(df.column("sex").eq("male")).dropNa({ columns: ["age"] });
       console.log("median", men.sortValues(["class", "age"]).column("age").dropNa().quantile(0.5));
       console.log("sum", men["class"].sum());`,
      `let [frame, ages] = [df.head(), df.column("age")];
       frame = frame.groupby(["sex"]).count();
       frame = both;
       ages = ages.cumSum();
       try { df["agee"] } catch (error) { console.log(error.message.slice(0, 26)) }
       df.set(":", "size", 2);
       for (const name of ["size", "shape0", "age"]) {
         try { console.log(df[name].max()) } catch (error) { console.log(error.message.slice(0, 18)) }
       }
       try { const { iloc } = df["age"]; iloc[0] } catch (error) { console.log(error.message.slice(0, 16)) }`,
      `function misuses() {
         // @ts-expect-error: a quantile is a number
         df.head().column("age").quantile(0.5).length;
         // @ts-expect-error: the stated type has no such key
         readPickle<{ data: NDArray }>("batch").labels;
       }`,
    ),
  });
  await succeeds(psetbook(folder, "run", "frames.ipynb", "--save"));
  const { cells } = JSON.parse(readText(folder, "frames.ipynb"));
  const printed = cells
    .flatMap(({ outputs }) => outputs.flatMap(({ text }) => text ?? []))
    .join("");
  assert.equal(
    printed,
    'oldest female,38,male,80\nmedian 33\nsum 13\nThere is no column "agee".\n"size" is both a c\nThere is no column\n80\niloc is a method\n',
  );
});
