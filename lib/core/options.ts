// Every public function checks its options here, so that a misspelt one is never ignored.

/** Says what a value should have been, or nothing when it is acceptable. */
export type Rule = (value: unknown) => string | undefined;

/** A rule that accepts the values passing `test`, and otherwise asks for `wanted`. */
export function rule(wanted: string, test: (value: unknown) => boolean): Rule {
  return (value) => (test(value) ? undefined : wanted);
}

function numberRule(wanted: string, test: (value: number) => boolean): Rule {
  return rule(wanted, (value) => typeof value === "number" && test(value));
}

export const anything: Rule = () => undefined;
export const boolean = rule("true or false", (value) => typeof value === "boolean");
export const text = rule("a string", (value) => typeof value === "string");
export const callable = rule("a function", (value) => typeof value === "function");
export const label = rule(
  "a number, a string or a boolean",
  (value) => Number.isFinite(value) || typeof value === "string" || typeof value === "boolean",
);
export const finite = numberRule("a finite number", Number.isFinite);
export const positive = numberRule("a finite number above 0", (x) => x > 0 && x < Infinity);
export const nonNegative = numberRule("a finite number, 0 or more", (x) => x >= 0 && x < Infinity);
export const integer = numberRule("a whole number", Number.isSafeInteger);
export const probability = numberRule("between 0 and 1", (p) => p >= 0 && p <= 1);

export function integerFrom(least: number): Rule {
  return numberRule(
    `a whole number, ${least} or more`,
    (value) => Number.isSafeInteger(value) && value >= least,
  );
}

export function oneOf(...choices: readonly unknown[]): Rule {
  return rule(choices.map(describe).join(" or "), (value) => choices.includes(value));
}

/** An array or typed array whose every entry passes `entry`. */
export function listOf(entry: Rule): Rule {
  return (value) => {
    if (!Array.isArray(value) && !ArrayBuffer.isView(value)) return "a list";
    const wanted = Array.from(value as ArrayLike<unknown>, entry).find(Boolean);
    return wanted && `a list in which each entry is ${wanted}`;
  };
}

const requiredRules = new WeakSet<Rule>();

/** The same rule, for an option that has no default. */
export function required(inner: Rule): Rule {
  const outer: Rule = (value) => inner(value);
  requiredRules.add(outer);
  return outer;
}

function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  return Array.isArray(value) ? `[${value.slice(0, 8).map(describe).join(", ")}]` : String(value);
}

/** Throws unless `value` passes the rule. `what` names it, as in `ridge: lambda`. */
export function checkValue(what: string, value: unknown, valueRule: Rule): void {
  const wanted = valueRule(value);
  if (wanted) throw new RangeError(`${what} must be ${wanted}, not ${describe(value)}.`);
}

/**
 * Throws on an unknown option or a bad value. An option set to `undefined` counts as left out.
 *
 *     checkOptions("ridge", { lamda: 1 }, { lambda: required(nonNegative), intercept: boolean });
 *     // ridge: there is no option "lamda". The options are lambda, intercept.
 */
export function checkOptions<T extends object>(
  caller: string,
  options: T,
  rules: Record<keyof T, Rule>,
): void {
  const names = Object.keys(rules);
  const known = names.length > 0 ? `The options are ${names.join(", ")}.` : "It has no options.";
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw new TypeError(`${caller}: options go in an object, not ${describe(options)}. ${known}`);
  }
  const unknown = Object.keys(options).find((name) => !Object.hasOwn(rules, name));
  if (unknown !== undefined) {
    throw new TypeError(`${caller}: there is no option "${unknown}". ${known}`);
  }
  for (const name of names as (keyof T & string)[]) {
    if (options[name] === undefined && !requiredRules.has(rules[name])) continue;
    checkValue(`${caller}: ${name}`, options[name], rules[name]);
  }
}
