// polars checks neither a Parquet file's checksums nor its counts, so it can read damage as values.
// The numbers of the fields are those of the format's parquet.thrift. hyparquet's version is pinned.
import { ok, strictEqual } from "node:assert";
import { crc32 } from "node:zlib";
import { lazyPackage } from "../../../core/lazy";

/** A Thrift struct by its fields' numbers. Which of the three a field holds is up to the format. */
export type Struct = { [field: `field_${number}`]: number & Struct & Struct[] };

const thrift = lazyPackage<{
  deserializeTCompactProtocol(reader: { view: DataView; offset: number }): Struct;
}>("hyparquet/src/thrift.js");

/** Reads the structs that follow one another from this offset. */
export function structReader(
  bytes: Buffer,
  offset: number,
): { reader: { offset: number }; next(): Struct } {
  const reader = { view: new DataView(bytes.buffer, bytes.byteOffset, bytes.length), offset };
  function next(): Struct {
    // Where damage has removed a field the offset is NaN, at which the parser would never end.
    ok(reader.offset >= 0);
    return thrift().deserializeTCompactProtocol(reader);
  }
  return { reader, next };
}

/** Throws unless the pages agree with the footer, and with the checksums that they have. */
export function checkPages(bytes: Buffer): { rows: number; columns: number; footer: Struct } {
  const { reader, next } = structReader(
    bytes,
    bytes.length - 8 - bytes.readUInt32LE(bytes.length - 8),
  );

  function checkChunk({ field_5: count, field_9: data, field_11: dictionary }: Struct): void {
    reader.offset = Number(dictionary || data);
    let left = Number(count);
    while (left > 0) {
      const { field_3: size, field_4: checksum, field_5: v1, field_8: v2 } = next();
      const page = new Uint8Array(bytes.buffer, bytes.byteOffset + reader.offset, size);
      if (checksum !== undefined) strictEqual(crc32(page) | 0, checksum);
      reader.offset += size;
      left -= (v1 ?? v2)?.field_1 ?? 0;
    }
    strictEqual(left, 0);
  }

  const footer = next();
  const groups = footer.field_4;
  let rows = 0;
  for (const { field_1: chunks, field_3: height } of groups) {
    for (const { field_3: chunk } of chunks) checkChunk(chunk);
    rows += Number(height);
  }
  return { rows, columns: groups[0]?.field_1.length ?? 0, footer };
}
