import { checkSameLength } from "../array/vector";

/** What to call each label: the user's names, which follow the labels' ascending order, or else itself. */
export function classNames(caller: string, labels: unknown[], names?: string[]): string[] {
  const own = labels.map(String);
  if (!names) return own;
  checkSameLength(`${caller}, classes and their names`, own, names);
  const misplaced = names.findIndex((name, k) => name !== own[k] && own.includes(name));
  if (misplaced < 0) return names;
  throw new RangeError(
    `${caller}: \`classes\` would call ${own[misplaced]} "${names[misplaced]}". Its order must be ${own.join(", ")}.`,
  );
}
