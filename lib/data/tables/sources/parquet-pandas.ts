// What pandas notes in a Parquet file and polars ignores: its index, and the order of its categories.
import zlib from "node:zlib";
import { lazyPackage } from "../../../core/lazy";
import { MAX_TABLE_BYTES } from "../../../core/limits";
import { type Struct, structReader } from "./parquet-pages";

interface PandasNotes {
  index_columns: (string | { name: string | null; start: number; step: number })[];
  columns: { field_name: string; pandas_type: string }[];
}

const snappy = lazyPackage<{ snappyUncompress(from: Uint8Array, to: Uint8Array): void }>(
  "hyparquet/src/snappy.js",
);

const textOf = (field: unknown): string => Buffer.from(field as Uint8Array).toString();

export function pandasNotes(footer: Struct): PandasNotes {
  const notes = footer.field_5?.find(({ field_1: key }: Struct) => textOf(key) === "pandas");
  return notes ? JSON.parse(textOf(notes.field_2)) : { index_columns: [], columns: [] };
}

/** The name of a float16 column, at which polars would crash. */
export function halfFloatColumn(footer: Struct): string | undefined {
  const element = footer.field_2.find(({ field_10: logicalType }: Struct) => logicalType?.field_15);
  return element && textOf(element.field_4);
}

/** The codecs are numbered as in the format's parquet.thrift. */
function unpacked(page: Buffer, codec: number, size: number): Buffer {
  const limit = { maxOutputLength: MAX_TABLE_BYTES };
  if (codec === 0) return page;
  if (codec === 2) return zlib.gunzipSync(page, limit);
  if (codec === 4) return zlib.brotliDecompressSync(page, limit);
  if (codec === 6) return zlib.zstdDecompressSync(page, limit);
  if (codec !== 1)
    throw new Error(
      "the order of categories cannot be read with LZ4 compression. Save the Parquet file with another, or list the column in the `categorical` option.",
    );
  const result = Buffer.alloc(Math.min(size, MAX_TABLE_BYTES));
  snappy().snappyUncompress(page, result);
  return result;
}

/** The categories of a text column in their order, which is that of its dictionary page. */
export function categoriesOf(bytes: Buffer, footer: Struct, name: string): string[] {
  const chunks = footer.field_4[0].field_1.map(({ field_3: chunk }: Struct) => chunk);
  const chunk = chunks.find(({ field_3: path }) => textOf(path[0]) === name);
  if (!chunk?.field_11) return [];
  const { reader, next } = structReader(bytes, Number(chunk.field_11));
  const { field_2: size, field_3: packedSize } = next();
  const page = unpacked(
    bytes.subarray(reader.offset, reader.offset + packedSize),
    chunk.field_4,
    size,
  );
  const categories: string[] = [];
  for (let at = 0; at < page.length; at += 4 + page.readUInt32LE(at)) {
    categories.push(page.toString("utf8", at + 4, at + 4 + page.readUInt32LE(at)));
  }
  return categories;
}
