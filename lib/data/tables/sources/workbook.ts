// One sheet of an Excel workbook, as the rows of cells that it would be saved as in a CSV file.
import type { CellObject, WorkBook } from "xlsx";
import { lazyPackage } from "../../../core/lazy";
import { MAX_TABLE_BYTES } from "../../../core/limits";
import { CUT_SHORT, PlacedError } from "../../file";
import { unzip } from "../../zip";
import { findLayout, gather } from "../rules/layout";
import { commonMark } from "../rules/numbers";
import type { TableOptions } from "../options";
import type { Rows, Source } from "../source";

const xlsx = lazyPackage<typeof import("xlsx")>("xlsx");

function open(bytes: Buffer): WorkBook {
  // The library checks neither the sizes nor the checksums of a workbook's parts.
  const parts = bytes[0] === 0x50 ? unzip(bytes, () => true, MAX_TABLE_BYTES) : undefined;
  if (parts && !parts.some(([name]) => /^xl\/workbook\.|^content\.xml$/.test(name)))
    throw new Error("this is a zip, but no workbook. Unpack it, and read the table in it.");
  try {
    return xlsx().read(bytes, {
      dense: true,
      cellNF: true,
      cellText: false,
      cellHTML: false,
      sheetStubs: true,
    });
  } catch (cause) {
    const isLocked = /password|encrypt/i.test((cause as Error).message);
    throw new Error(isLocked ? "it has a password. Save it without one." : CUT_SHORT, { cause });
  }
}

function chooseSheet(
  book: WorkBook,
  wanted: TableOptions["sheet"],
  warn: (message: string) => void,
): string {
  const names = book.SheetNames;
  const listed = `The sheets are ${names.map((name) => `"${name}"`).join(", ")}.`;
  if (wanted !== undefined) {
    const name = names.find(
      (own, k) =>
        k === wanted || own.toLowerCase() === (typeof wanted === "string" && wanted.toLowerCase()),
    );
    if (name === undefined)
      throw new Error(`there is no sheet ${JSON.stringify(wanted)}. ${listed}`);
    return name;
  }
  const shown = names.filter(
    (name, k) => book.Sheets[name]?.["!ref"] && !book.Workbook?.Sheets?.[k]?.Hidden,
  );
  // A cover or a sheet of notes has one column.
  const isWide = (name: string): boolean =>
    !/^([A-Z]+)\d+(:\1\d+)?$/.test(book.Sheets[name]["!ref"]!);
  const first = shown.find(isWide) ?? shown[0] ?? names[0];
  if (shown.length > 1)
    warn(`the sheet "${first}" is read. Choose with the \`sheet\` option. ${listed}`);
  return first;
}

/** A number keeps all its digits, whatever its format shows. Only dates and codes are formatted. */
function spell(cell: CellObject, date1904: boolean, decimal: string): string {
  const { SSF, utils } = xlsx();
  const { t: type, v: value, z: format = "" } = cell;
  if (type === "e") return utils.format_cell(cell);
  if (type !== "n") return String(value ?? "");
  if (/^0{2,}$/.test(String(format)) && Number.isInteger(value)) return SSF.format(format, value);
  if (format === "General" || !SSF.is_date(format)) return String(value).replace(".", decimal);
  const hasDay = /[dy]|^[^hs]*$/i.test(String(format).replace(/\[\$.*?\]/g, ""));
  const iso = !hasDay
    ? "[hh]:mm:ss"
    : Number.isInteger(value)
      ? "yyyy-mm-dd"
      : "yyyy-mm-dd hh:mm:ss";
  const hasFraction = Math.round(Number(value) * 86_400_000) % 1000 !== 0;
  return SSF.format(hasFraction ? `${iso}.000` : iso, value, { date1904 });
}

export function readWorkbook(
  bytes: Buffer,
  options: TableOptions,
  warn: (message: string) => void,
): Source {
  const book = open(bytes);
  const sheet = book.Sheets[chooseSheet(book, options.sheet, warn)];
  if (!sheet) throw new Error(CUT_SHORT);
  const grid: (CellObject | undefined)[][] = sheet["!data"] ?? [];
  // A cell that has a format and no value can lie far outside the table.
  const isUsed = (cell?: CellObject): boolean => !!cell && (cell.t !== "z" || !!cell.f);
  const width = grid.reduce((most, row) => Math.max(most, row.findLastIndex(isUsed) + 1), 1);

  const date1904 = !!book.Workbook?.WBProps?.date1904;

  function rowAt(r: number, decimal: string): string[] {
    const cells = new Array<string>(width).fill("");
    grid[r].forEach((cell, c) => {
      if (cell?.f && (cell.t === "z" || cell.v === undefined)) {
        throw new PlacedError(
          `cell ${xlsx().utils.encode_cell({ r, c })}`,
          `the formula =${cell.f} has no saved value. Open the workbook in a spreadsheet, and save it.`,
        );
      }
      if (isUsed(cell)) cells[c] = spell(cell!, date1904, decimal);
    });
    return cells;
  }
  const rows =
    (decimal: string): Rows =>
    (visit) =>
      grid.every((_, r) => visit({ line: r + 1, cells: rowAt(r, decimal) }) !== false);
  const layout = findLayout(rows("."), options.header);
  // Only numbers that were typed as text have a decimal mark. The others are spelled to match.
  const mark =
    options.decimal ?? commonMark(layout.sample.map(({ line }) => rowAt(line - 1, ""))) ?? ".";
  return gather(rows(mark), layout, mark, options.categorical);
}
