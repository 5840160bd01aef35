import { columnOf } from "../../table/column";
import { heldBy } from "../../table/convert";
import { Table } from "../../table/table";
import { DataFrame } from "./frame";
import { Series } from "./series";
import { type DescribeOptions } from "./summaries";
import type { CountOptions } from "./value-counts";
import { Groups, nameOf, type Operation } from "./groups";

/** The values of one column in groups. A summary is a series, labelled by the groups' keys. */
export class SeriesGroups extends Groups<Series> {
  protected holding(table: Table): Series {
    return new Series(table);
  }

  /** The number of rows in each group. */
  size(): Series {
    return this.agg("size");
  }

  /** One summary of each group, or a frame with a column for each of several. */
  agg(operation: Operation): Series;
  agg(operations: readonly Operation[] | Record<string, Operation>): DataFrame;
  agg(wanted: Operation | readonly Operation[] | Record<string, Operation>): Series | DataFrame {
    const [name] = this.valueNames;
    if (typeof wanted !== "object") return this.laidOut("", [[name, this.summaryOf(name, wanted)]]);
    const named: [string, Operation][] = Array.isArray(wanted)
      ? wanted.map((own) => [nameOf(own), own])
      : Object.entries(wanted);
    return new DataFrame(
      Table.of(named.map(([title, own]) => [title, this.summaryOf(name, own)])).withIndex(
        this.grouping.heads,
      ),
    );
  }

  /** Calls a function with each group. It may give one value or a series. */
  apply(change: (values: Series) => unknown): Series {
    const results = Array.from(this, ([, group]) => change(group));
    if (!results.some(heldBy)) return this.laidOut("", [[this.valueNames[0], columnOf(results)]]);
    return new Series(this.stackedResults(results.map((own) => heldBy(own)!)));
  }

  /** How often each value occurs in each group. */
  valueCounts(options?: CountOptions): Series {
    return this.apply((values) => values.valueCounts(options));
  }

  /** A row of `describe` for each group. */
  describe(options?: DescribeOptions): DataFrame {
    const rows = Array.from(this, ([, group]) => group.describe(options));
    return new DataFrame(heldBy(new DataFrame(rows))!.withIndex(this.grouping.heads));
  }
}
