// Parquet, through polars. The file says what type each column has.
import type { Series } from "nodejs-polars";
import { lazy } from "../../../core/lazy";
import { checkTableSize } from "../../../core/limits";
import { CUT_SHORT } from "../../file";
import { checkPages } from "./parquet-pages";
import { ifExact } from "./polars";
import { floats, polars, texts } from "../../../table/polars";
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
    text: lazy(() => spelled(series)),
    isText: /String|Utf8|Categorical|Enum/.test(variant),
  };
}

export function readParquet(bytes: Buffer): Source {
  // A few bytes can unpack to any number of rows.
  const { rows, columns } = undamaged(() => checkPages(bytes));
  checkTableSize(rows, columns);
  const frame = undamaged(() => polars().readParquet(bytes));
  if (frame.height === 0) throw new Error("there is no row of data.");
  return {
    columns: frame.getColumns().map(cellsOf),
    rows: frame.height,
    place: (row) => `row ${row + 1}`,
    emptyRows: 0,
    likelyMark: ".",
  };
}
