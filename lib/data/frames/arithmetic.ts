// Arithmetic and comparisons, cell by cell.
import * as operations from "../../array/loops/operations";
import { NDArray } from "../../array/ndarray";
import { round } from "../../array/np/math";
import { checkOptions, checkValue, integer, oneOf } from "../../core/options";
import {
  type Cell,
  cellsOf,
  columnOf,
  flagsOf,
  isMissing,
  isNumeric,
  lengthOf,
  numberColumn,
  take,
  toDates,
} from "../../table/column";
import { isFrame, isSeries, toTable } from "../../table/convert";
import { checkLength, TABLE } from "../../table/table";
import { asNumbers, mapLevels, overwritten, truePositions, withFlags } from "./cells";
import { Cleaning } from "./cleaning";
import type { InPlace, Labelled } from "./labelled";
import {
  aligned,
  columnFor,
  headerOf,
  isScalar,
  type List,
  listColumn,
  maskFor,
  type Values,
} from "./selection";
import {
  type Combine,
  add,
  sub,
  arithmetic,
  comparison,
  logic,
  spread,
  shifted,
  AND,
  OR,
  XOR,
  FLOOR_DIV,
  paired,
} from "./combine";

type Operand = Values | Labelled;

interface Along extends InPlace {
  /** For a frame: 1, the default, pairs a list or a series with the columns, and 0 with the rows. */
  axis?: 0 | 1;
}

/** The element-wise methods of frames and series. */
export abstract class Arithmetic extends Cleaning {
  /** @internal */
  private combinedWith(other: unknown, combine: Combine, options: Along = {}): this {
    checkOptions("Arithmetic on a frame", options as { axis?: number }, { axis: oneOf(0, 1) });
    const table = this[TABLE];
    if (isScalar(other)) return this.eachColumn((column) => combine(column, columnOf([other])));
    if (this.ndim === 2 && (isFrame(other) || (other instanceof NDArray && other.ndim === 2))) {
      const given = toTable("The other frame", other);
      checkLength("The other frame's list of columns", given.names.length, table.names.length);
      const [left, right] = paired(
        table,
        given.isNamed ? given.pick(table.names) : given.withIndex(table.index),
      );
      return this.holding(left.map((column, j) => combine(column, right.columns[j])));
    }
    if (this.ndim === 2 && options.axis !== 0) {
      const row = columnFor(headerOf(table), other);
      checkLength("The series", lengthOf(listColumn(other)), table.names.length);
      return this.eachColumn((column, j) => combine(column, take(row, Int32Array.of(j))));
    }
    const hasLabels = isSeries(other) && "index" in (other as object);
    const [left, right] = hasLabels ? paired(table, toTable("The series", other)) : [table];
    const operand = right?.columns[0] ?? columnFor(left, other);
    return this.holding(left.map((column) => combine(column, operand)));
  }

  /**
   * Adds a value, a list (by position), or a series or a frame (by label). It also joins text.
   * @example new Series([1, 2]).add(new Series([10, 20])).values // [11, 22]
   */
  add(other: Operand, options?: Along): this {
    return this.combinedWith(other, add, options);
  }

  /** Subtracts. The difference of two dates is a number of days. */
  sub(other: Operand, options?: Along): this {
    return this.combinedWith(other, sub, options);
  }

  /** Multiplies. */
  mul(other: Operand, options?: Along): this {
    return this.combinedWith(other, arithmetic(operations.mul), options);
  }

  /** Divides. */
  div(other: Operand, options?: Along): this {
    return this.combinedWith(other, arithmetic(operations.div), options);
  }

  /** Divides and rounds down, as Python's `//` does. */
  floorDiv(other: Operand, options?: Along): this {
    return this.combinedWith(other, arithmetic(FLOOR_DIV), options);
  }

  /** The remainder, which has the divisor's sign, as in Python. */
  mod(other: Operand, options?: Along): this {
    return this.combinedWith(other, arithmetic(operations.mod), options);
  }

  /** Raises to a power. */
  pow(other: Operand, options?: Along): this {
    return this.combinedWith(other, arithmetic(operations.pow), options);
  }

  /** `other` minus this. */
  rsub(other: Operand, options?: Along): this {
    return this.combinedWith(other, (a, b) => sub(spread(b, a), a), options);
  }

  /** `other` divided by this. */
  rdiv(other: Operand, options?: Along): this {
    return this.combinedWith(other, arithmetic(operations.div, true), options);
  }

  /** `other` to the power of this. */
  rpow(other: Operand, options?: Along): this {
    return this.combinedWith(other, arithmetic(operations.pow, true), options);
  }

  /** The larger of each pair. */
  maximum(other: Operand, options?: Along): this {
    return this.combinedWith(other, arithmetic(operations.maximum), options);
  }

  /** The smaller of each pair. */
  minimum(other: Operand, options?: Along): this {
    return this.combinedWith(other, arithmetic(operations.minimum), options);
  }

  /** Whether each cell equals the other. A missing value equals nothing. */
  eq(other: Operand, options?: Along): this {
    return this.combinedWith(other, comparison(operations.eq), options);
  }

  /** Whether each cell differs from the other. */
  ne(other: Operand, options?: Along): this {
    return this.combinedWith(other, comparison(operations.ne), options);
  }

  /**
   * Whether each cell is greater. Dates are compared as times.
   * @example new Series([1, 5, NaN]).gt(2).values // [false, true, false]
   */
  gt(other: Operand, options?: Along): this {
    return this.combinedWith(other, comparison(operations.gt), options);
  }

  /** Whether each cell is greater or equal. */
  ge(other: Operand, options?: Along): this {
    return this.combinedWith(other, comparison(operations.ge), options);
  }

  /** Whether each cell is less. */
  lt(other: Operand, options?: Along): this {
    return this.combinedWith(other, comparison(operations.lt), options);
  }

  /** Whether each cell is less or equal. */
  le(other: Operand, options?: Along): this {
    return this.combinedWith(other, comparison(operations.le), options);
  }

  /** Whether both are true: pandas's `a & b`. */
  and(other: Operand, options?: Along): this {
    return this.combinedWith(other, logic(AND), options);
  }

  /** Whether either is true: pandas's `a | b`. */
  or(other: Operand, options?: Along): this {
    return this.combinedWith(other, logic(OR), options);
  }

  /** Whether exactly one is true: pandas's `a ^ b`. */
  xor(other: Operand, options?: Along): this {
    return this.combinedWith(other, logic(XOR), options);
  }

  /** The opposite of a mask: pandas's `~mask`. */
  not(): this {
    return this.eachColumn((column) => logic(operations.eq)(column, columnOf([false])));
  }

  /** Each number with the other sign. */
  neg(): this {
    return this.mul(-1);
  }

  /** Each number without its sign. */
  abs(): this {
    return this.eachColumn((column) => numberColumn(asNumbers(column).map(Math.abs), column.type));
  }

  /** Rounds the numbers. A half goes to the even neighbour. */
  round(decimals: number): this {
    checkValue("round: the number of decimals, as in round(0),", decimals, integer);
    return this.eachColumn((column) =>
      isNumeric(column) ? numberColumn(round(column.values, decimals).data, column.type) : column,
    );
  }

  /** Brings each number within the bounds. A bound of null is none. */
  clip(low: number | null, high: number | null = null): this {
    const raised = low === null ? this.copy() : this.maximum(low);
    return high === null ? raised : raised.minimum(high);
  }

  /**
   * Whether each cell is in the list.
   * @example new Series(["a", "b", "c"]).isIn(["a", "c"]).values // [true, false, true]
   */
  isIn(list: List): this {
    return this.eachColumn((column) => {
      const given = listColumn(list);
      const wanted = (column.type === "datetime" && toDates(given)) || given;
      const cells = new Set<Cell>(cellsOf(wanted).map((cell) => (isMissing(cell) ? null : cell)));
      const own = wanted.type === "bool" ? withFlags(column) : column;
      return mapLevels(own, (cell) => cells.has(isMissing(cell) ? null : cell));
    });
  }

  /** Keeps the cells for which the condition holds. The others become `other`, or missing. */
  where(condition: List | Labelled, other: Values = null): this {
    const table = this[TABLE];
    const masks = isFrame(condition) ? aligned(toTable("where", condition), table) : undefined;
    const others = columnFor(table, other);
    return this.eachColumn((column, j) => {
      const kept = masks ? asNumbers(masks.column(table.names[j])) : maskFor(table, condition);
      const rows = truePositions(flagsOf(table.rows, (row) => !kept[row]).values);
      return overwritten(column, rows, take(others, rows));
    });
  }

  /** Moves the cells down by this many rows. */
  shift(periods = 1): this {
    return this.eachColumn((column) => shifted(column, periods));
  }

  /** Each cell minus the one that is this many rows above it. */
  diff(periods = 1, options: object = {}): this {
    checkOptions("diff, which goes down the columns (use T for rows)", options, {});
    return this.sub(this.shift(periods));
  }

  /** The relative change from the cell that is this many rows above. */
  pctChange(periods = 1, options: object = {}): this {
    checkOptions("pctChange, which goes down the columns (use T for rows)", options, {});
    return this.div(this.shift(periods)).sub(1);
  }
}
