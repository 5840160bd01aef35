// groupby. As in pandas, the groups are sorted by their keys, and a row with a missing key is in
// none. As in danfo, a result has the keys as columns, then names such as `age_mean`.
import { checkValue, oneOf } from "../../core/options";
import {
  type Cell,
  cellsOf,
  type Column,
  columnOf,
  counting,
  isMissing,
  tabulate,
  take,
} from "./column";
import { stack } from "./joining";
import { buckets, rankedRows } from "./order";
import { completeRows } from "./selection";
import { checkLength, mapValues, type Methods, Sheet } from "./sheet";
import { RUNNING, SUMMARIES } from "./statistics";

export class Groups {
  constructor(
    readonly sheet: Sheet,
    readonly keys: string[],
    /** The rows of each group. */
    readonly members: Int32Array[],
    /** The columns that `col` picked. */
    readonly picked?: string[],
  ) {}

  /** The key of each group. */
  get heads(): Sheet {
    const firsts = this.sheet.pick(this.keys).take(this.members.map((rows) => rows[0]));
    return firsts.withIndex(counting(firsts.length));
  }
}

export function groupby(sheet: Sheet, by: string | string[]): Groups {
  const keys = sheet.pick([by].flat());
  if (keys.names.length === 0)
    throw new RangeError('groupby needs a column, as in groupby(["sex"]).');
  const complete = completeRows(keys);
  const coded = rankedRows(keys.columns.map((column) => take(column, complete)));
  const { rows, starts } = buckets(coded);
  const original = rows.map((row) => complete[row]);
  const members = tabulate(coded.count, (k) => original.subarray(starts[k], starts[k + 1]));
  return new Groups(
    sheet,
    keys.names,
    members.filter(({ length }) => length > 0),
  );
}

const lowerCase = <T>(table: Record<string, T>): Map<string, T> =>
  new Map(Object.entries(table).map(([name, entry]) => [name.toLowerCase(), entry]));
const [summaries, runs] = [lowerCase<(column: Column) => Cell>(SUMMARIES), lowerCase(RUNNING)];

function aggregate({ sheet, members }: Groups, name: string, operation: string): Column {
  checkValue("agg: an operation", operation, oneOf(...summaries.keys(), ...runs.keys()));
  const [column, summary] = [sheet.column(name), summaries.get(operation)];
  if (summary) return columnOf(members.map((rows) => summary(take(column, rows))));
  const cells = new Array<Cell>(sheet.length);
  for (const rows of members) {
    const { values } = runs.get(operation)!(take(column, rows));
    rows.forEach((row, i) => (cells[row] = values[i]));
  }
  return columnOf(cells);
}

function agg(groups: Groups, wanted: Record<string, string | string[]>): Sheet {
  const jobs = Object.entries(wanted).flatMap(([name, operations]) =>
    [operations].flat().map((operation) => [name, operation]),
  );
  const running = jobs.filter(([, operation]) => runs.has(operation)).length;
  if (running > 0 && running < jobs.length) {
    throw new TypeError("agg: call it once for running totals, and once for summaries.");
  }
  const keys = running ? groups.sheet.pick(groups.keys) : groups.heads;
  const results = jobs.map(([name, operation]): [string, Column] => [
    `${name}_${operation}`,
    aggregate(groups, name, operation),
  ]);
  return Sheet.frame(keys.index, [...keys.entries, ...results]);
}

/** The keys of these groups beside `results`. danfo adds `_Group` unless `col` was called. */
function keyed(
  { heads, picked }: Groups,
  results: Sheet,
  groupOfRow = counting(heads.length),
): Sheet {
  const keys = heads
    .take(groupOfRow.values as Float64Array)
    .entries.map(([name, column]): [string, Column] => [
      picked && !results.names.includes(name) ? name : `${name}_Group`,
      column,
    ]);
  return Sheet.frame(counting(results.length), [...keys, ...results.entries]);
}

/** In each column, the group's first or last value that is not missing. */
function edge(find: "find" | "findLast"): (groups: Groups) => Sheet {
  return (groups) => {
    const { sheet, picked, members } = groups;
    const edges = (column: Column): number[] =>
      members.map((rows) => rows[find]((row) => !isMissing(column.values[row])) ?? -1);
    const index = counting(members.length);
    return keyed(
      groups,
      sheet.pick(picked).map((column) => take(column, edges(column)), index),
    );
  };
}

function asRows(result: unknown): Sheet {
  if (result instanceof Sheet && !result.isSeries) return result;
  const cells = result instanceof Sheet ? cellsOf(result.only) : [result];
  const names = cells.length > 1 ? cellsOf((result as Sheet).index).map(String) : ["applyOps"];
  const columns = names.map((_, j) => columnOf([cells[j]]));
  return new Sheet(counting(1), names, columns);
}

export const GROUP_METHODS: Methods<Groups> = {
  ...mapValues({ ...SUMMARIES, ...RUNNING }, (_, method) => (groups: Groups) => {
    const names = groups.picked ?? groups.sheet.without(groups.keys).names;
    return agg(groups, Object.fromEntries(names.map((name) => [name, method.toLowerCase()])));
  }),
  agg,
  group: (groups) => groups,
  col: ({ sheet, keys, members }, names?: string[]) =>
    new Groups(sheet, keys, members, (names ? sheet.pick(names) : sheet.without(keys)).names),
  first: edge("find"),
  last: edge("findLast"),
  size: (groups) => {
    const sizes = columnOf(groups.members.map(({ length }) => length));
    return keyed(groups, Sheet.series(sizes, undefined, "applyOps"));
  },
  getGroup({ sheet, keys, members, picked, heads }, wanted: Cell | Cell[]) {
    const key = [wanted].flat();
    checkLength("getGroup: the key", key.length, keys.length);
    const k = heads.rows().findIndex((row) => row.every((cell, j) => `${cell}` === `${key[j]}`));
    if (k < 0) throw new RangeError(`There is no group ${JSON.stringify(key)}. size() lists them.`);
    return sheet.pick(picked && [...new Set([...keys, ...picked])]).take(members[k]);
  },
  apply(groups, change: (group: Sheet) => unknown) {
    const all = groups.sheet.pick(groups.picked);
    const results = groups.members.map((rows) => asRows(change(all.take(rows))));
    const owners = results.flatMap(({ length }, k) => new Array<number>(length).fill(k));
    return keyed(groups, stack(results), columnOf(owners));
  },
};

export const GROUP_PROPERTIES: Methods<Groups> = {
  ngroups: ({ members }) => members.length,
  groups({ sheet, members, picked, heads }) {
    const keys = heads.rows().map((key) => key.join("-"));
    if (new Set(keys).size < keys.length) {
      throw new RangeError("Two keys are the same when joined by hyphens. Use getGroup.");
    }
    const lists = (rows: Int32Array): object =>
      mapValues(Object.fromEntries(sheet.pick(picked).take(rows).entries), cellsOf);
    return Object.fromEntries(members.map((rows, k) => [keys[k], lists(rows)]));
  },
};
