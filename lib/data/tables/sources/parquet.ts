// Parquet, through polars. The file says what type each column has.
import type { Series } from "nodejs-polars";
import { lazy } from "../../../core/lazy";
import { checkTableSize } from "../../../core/limits";
import { CUT_SHORT } from "../../file";
import { checkPages } from "./parquet-pages";
import { ifExact } from "./polars";
import { type Categorical, stacked, tabulate, toCategorical } from "../../../table/column";
import { categoriesOf, halfFloatColumn, pandasNotes } from "./parquet-pandas";
import { columnFromPolars, floats, polars, texts } from "../../../table/polars";
import { respell } from "../rules/columns";
import type { Cells, Source, Texts } from "../source";

function undamaged<T>(read: () => T): T {
  try {
    return read();
  } catch (cause) {
    throw new Error(CUT_SHORT, { cause });
  }
}

function spelled(series: Series): Texts {
  const { variant } = series.dtype;
  if (/List|Array|Struct|Binary|Duration/.test(variant)) {
    throw new Error(
      `the column "${series.name}" is of the type ${variant}. List it in the \`ignore\` option.`,
    );
  }
  const column = texts(series);
  return /time/i.test(variant) ? respell(column, (time) => time.replace(/\.0+\b/, "")) : column;
}

function cellsOf(series: Series): Cells {
  const { variant } = series.dtype;
  const isWhole = /Int|Decimal/.test(variant);
  return {
    name: /^__index_level_\d+__$/.test(series.name) ? "" : series.name,
    plain: lazy(() =>
      /Float/.test(variant) ? floats(series) : isWhole ? ifExact(floats(series)) : undefined,
    ),
    typed: () => (/^Date/.test(variant) ? columnFromPolars(series) : undefined),
    text: lazy(() => spelled(series)),
    isText: /String|Utf8|Categorical|Enum/.test(variant),
  };
}

export function readParquet(bytes: Buffer): Source {
  // A few bytes can unpack to any number of rows.
  const { rows, columns, footer } = undamaged(() => checkPages(bytes));
  checkTableSize(rows, columns);
  const half = halfFloatColumn(footer);
  if (half !== undefined) {
    throw new Error(
      `the Parquet column "${half}" is float16, which cannot be read. Save it as float32.`,
    );
  }
  const notes = undamaged(() => pandasNotes(footer));
  const frame = undamaged(() => polars().readParquet(bytes));
  if (frame.height === 0) throw new Error("there is no row of data.");
  const all = frame.getColumns().map((series): Cells => {
    const cells = { ...cellsOf(series), isIndex: notes.index_columns.includes(series.name) };
    const noted = notes.columns.find(({ field_name: name }) => name === series.name);
    if (noted?.pandas_type !== "categorical" || !cells.isText) return cells;
    const order = (): Categorical => ({
      type: "category",
      levels: categoriesOf(bytes, footer, series.name),
      codes: new Int32Array(0),
    });
    return { ...cells, typed: () => stacked([order(), texts(series)]) };
  });
  // pandas stores evenly spaced labels as their start and their step.
  const [first] = notes.index_columns;
  if (typeof first === "object" && (first.name || first.start !== 0 || first.step !== 1)) {
    const labels = tabulate(rows, (row) => `${first.start + row * first.step}`);
    all.push({ name: first.name ?? "", text: () => toCategorical(labels), isIndex: true });
  }
  return {
    columns: all,
    rows: frame.height,
    place: (row) => `row ${row + 1}`,
    emptyRows: 0,
    likelyMark: ".",
  };
}
