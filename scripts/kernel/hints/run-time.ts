// Hints for the mistakes that the compiler could not see, because a value's type was `any`.
import { TEXT_IN_LISTS, UNSTACK } from "./counterparts";
import { library } from "./library";
import { adviceForMember, adviceForOption } from "./names";
import { noCounterpart } from "./nearest";

/** The kinds in the table, and the classes, that may be meant by each way of naming a receiver. */
const RECEIVERS = {
  series: { owners: ["Series"], className: "Series" },
  frame: { owners: ["DataFrame"], className: "DataFrame" },
  unknown: { owners: ["list", "array", "str", "Estimator"], className: "NDArray" },
};

function membersOf(prototype: object | null): string[] {
  if (!prototype) return [];
  return [...Object.getOwnPropertyNames(prototype), ...membersOf(Object.getPrototypeOf(prototype))];
}

function adviceForMethod(
  receiver: keyof typeof RECEIVERS,
  self: string,
  name: string,
): string | undefined {
  const { owners, className } = RECEIVERS[receiver];
  const members = membersOf((library()[className] as typeof Object).prototype);
  if (receiver === "unknown" && members.includes(name) && !(name in Array.prototype))
    return `If ${self} is a plain list or a number, write np.array(${self}).${name}(…).`;
  return adviceForMember(self, name, owners, members);
}

const adviceForSeries = (name: string): string =>
  adviceForMethod("series", "series", name) ??
  `${noCounterpart("Series", name, membersOf((library().Series as typeof Object).prototype))} For a plain list, write series.values.`;

/** Each finds the names in a message of V8's or of the library's. */
const PATTERNS: [RegExp, (...names: string[]) => string | undefined][] = [
  [
    /^(.{1,60}\.str)\.(\w+) is not a function$/,
    (self, name) =>
      adviceForMember(self, name, ["SeriesText", "str"], []) ?? noCounterpart("Series", name, []),
  ],
  [/^(.{1,60})\.(\w+) is not a function$/, (self, name) => adviceForMethod("unknown", self, name)],
  [/^A series has no member "(\w+)"/, adviceForSeries],
  [/^There is no label "(\w+)"/, (name) => adviceForMethod("series", "series", name)],
  [/^Entry \d+ is "[^".]*", not a number\.$/, () => TEXT_IN_LISTS],
  [/no column "unstack"/, () => UNSTACK],
  [/no column "(\w+_\w+)"/, (name) => adviceForMethod("frame", "frame", name)],
  [
    /(\w+): there is no option "(\w+)"\.(?: The options are (.*)\.)?/,
    (callee, name, known = "") => adviceForOption(callee, name, known.split(", ")),
  ],
];

export function withHint(message: string): string {
  for (const [pattern, advise] of PATTERNS) {
    const match = pattern.exec(message);
    const advice = match && advise(...match.slice(1));
    if (advice) return `${message.split(". ")[0].replace(/\.?$/, ".")} ${advice}`;
  }
  return message;
}
