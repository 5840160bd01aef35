import { type Column, columnOf } from "../../table/column";
import { heldBy, isFrame } from "../../table/convert";
import { type Entry, Table } from "../../table/table";
import { DataFrame } from "./frame";
import type { Grouping } from "./grouping";
import { type Value } from "./labelled";
import { isScalar } from "./selection";
import { Series } from "./series";
import { RUNNING } from "./summaries";
import { Groups, nameOf, type Operation, type Running } from "./groups";
import { SeriesGroups } from "./series-groups";

/** The rows of a frame in groups. `groups["age"]` is the same as `groups.column("age")`. */
export class FrameGroups extends Groups<DataFrame> {
  /** @internal */
  constructor(
    grouping: Grouping,
    source: Table,
    names: string[],
    private readonly asIndex: boolean,
  ) {
    super(grouping, source, names);
    return new Proxy(this, {
      get: (groups, name) =>
        typeof name === "symbol" || name in groups || name === "then"
          ? Reflect.get(groups, name)
          : groups.column(name),
    });
  }

  protected holding(table: Table): DataFrame {
    return new DataFrame(table);
  }

  private keyed(entries: Entry[], perRow = false): DataFrame {
    if (this.asIndex) return super.laidOut("", entries, perRow);
    const { keys, heads } = this.grouping;
    return new DataFrame(
      perRow
        ? this.source.withEntries([...keys.entries, ...entries])
        : Table.of([...heads.entries, ...entries]),
    );
  }

  /** One value for each group: a column with this name or, with `asIndex`, a series. */
  private oneEach(name: string, cells: unknown[]): DataFrame | Series {
    if (!this.asIndex) return this.keyed([[name, columnOf(cells)]]);
    return new Series(Table.ofColumn(columnOf(cells)).withIndex(this.grouping.heads));
  }

  protected override laidOut(operation: string, entries: Entry[], perRow = false): DataFrame {
    const isPlain = this.asIndex || operation === "first" || operation === "last";
    return this.keyed(
      isPlain ? entries : entries.map(([name, own]) => [`${name}_${operation}`, own]),
      perRow,
    );
  }

  /** The groups of one column: pandas's `groups["age"]`. */
  column(name: string): SeriesGroups {
    return new SeriesGroups(this.grouping, this.source.pick(String(name)));
  }

  /** The groups of some columns: pandas's `groups[["age", "fare"]]`. */
  col(names: readonly string[]): FrameGroups {
    const picked = this.source.pick([names].flat());
    return new FrameGroups(this.grouping, picked, picked.names, this.asIndex);
  }

  /** The number of rows in each group: a column named "size" or, with `asIndex`, a series. */
  size(): Value {
    return this.oneEach(
      "size",
      this.grouping.members.map(({ length }) => length),
    );
  }

  /**
   * One summary of every column, or the summaries that are listed for each.
   * @example new DataFrame({ k: ["a", "a"], v: [1, 3] }).groupby("k").agg({ v: ["min", "max"] }).columns // ["k", "v_min", "v_max"]
   */
  agg(
    wanted:
      | Operation
      | readonly Operation[]
      | Record<string, Operation | Running | readonly (Operation | Running)[]>,
  ): DataFrame {
    const isForAll = typeof wanted !== "object" || Array.isArray(wanted);
    const lists = (
      isForAll ? this.valueNames.map((name) => [name, wanted]) : Object.entries(wanted)
    ) as [string, Operation | Operation[]][];
    const jobs = lists.flatMap(([name, given]) => {
      const isPlain = this.asIndex && !Array.isArray(given);
      return [given].flat().map((operation) => ({
        name,
        operation,
        title: isPlain ? name : `${name}_${nameOf(operation)}`,
      }));
    });
    const perRow = jobs.every(({ operation }) => Object.hasOwn(RUNNING, `${operation}`));
    const result = (name: string, operation: Operation): Column =>
      perRow
        ? heldBy(this.column(name).transform(operation))!.columns[0]
        : this.summaryOf(name, operation);
    return this.keyed(
      jobs.map(({ name, operation, title }) => [title, result(name, operation)]),
      perRow,
    );
  }

  /** Summaries under names of your own, as in `aggNamed({ oldest: ["age", "max"] })`. */
  aggNamed(wanted: Record<string, readonly [column: string, operation: Operation]>): DataFrame {
    return this.keyed(
      Object.entries(wanted).map(([title, [name, operation]]) => [
        title,
        this.summaryOf(name, operation),
      ]),
    );
  }

  /** Calls a function with each group. It may give one value, a series (one row) or a frame. */
  apply(change: (group: DataFrame) => unknown): Value {
    const { grouping, source, asIndex } = this;
    const given = asIndex ? source.pick(this.valueNames) : source;
    const results = grouping.members.map((rows) => change(new DataFrame(given.take(rows))));
    if (results.every(isScalar)) return this.oneEach("value", results);
    if (!results.every(isFrame)) return this.keyed(heldBy(new DataFrame(results))!.entries);
    const all = this.stackedResults(results.map((own) => heldBy(own)!));
    if (asIndex) return new DataFrame(all);
    const keys = all.keys.pick(grouping.heads.names.filter((name) => all.find(name) < 0));
    return new DataFrame(Table.of([...keys.entries, ...all.entries]));
  }
}
