// Finds the places that a course has left for the student. A marker alone is not enough, because a
// worked notebook keeps its markers: there must also be no code, or only a stand-in for it.
import type { Expr, Of, Stmt } from "./tree";
import { leavesOf, namesBoundIn, nodesIn } from "./walk";

export const MARKER =
  /YOUR[ _](OWN )?(CODE|SOLUTION|ANSWER|IMPLEMENTATION)|CODE (GOES )?HERE|\bTO ?DO\b|FIXME|(BEGIN|START)[ _](OF )?(SOLUTION|CODE)|SOLUTION START|FILL (IN|ME)|<GRADED>|IMPLEMENT (ME|THIS)/i;
const END = /\bEND\b/i;
const RULE = /^\s*[=#*~-]{5,}\s*$/;

const opens = ({ type, text }: Stmt): boolean =>
  type === "comment" && MARKER.test(text) && !/\bEND[ _]/i.test(text) && !/^\s+#\s/.test(text);

function isStandIn(value: Expr | undefined, isMarked: boolean): boolean {
  if (!value) return isMarked;
  if (value.type === "tuple")
    return value.items.length > 0 && value.items.every((item) => isStandIn(item, isMarked));
  if (value.type === "constant") return isMarked && value.value === null;
  const isBlank = (node: Expr): boolean =>
    node.type === "name" && /^(_{3,}|NotImplemented)$/.test(node.id);
  if (value.type === "call" && value.callee.text === "NotImplementedError") return true;
  const indices = nodesIn(value).flatMap((node) => (node.type === "subscript" ? node.indices : []));
  return (
    isBlank(value) ||
    nodesIn(value).some((node) => node.type === "ellipsis" && !indices.includes(node))
  );
}

/** `isMarked` tells whether a marker stands over the statement. */
function asGap(statement: Stmt, isMarked: boolean, isAlone: boolean): Stmt | undefined {
  const gap = (targets: Expr[] = [], returns = false): Stmt => ({
    ...statement,
    type: "gap",
    targets,
    returns,
  });
  switch (statement.type) {
    case "raise":
      return /^NotImplemented/.test(statement.value?.text ?? "") && (isMarked || isAlone)
        ? gap()
        : undefined;
    case "pass":
      return isMarked || isAlone ? gap() : undefined;
    case "expression":
      return isStandIn(statement.value, false) ? gap() : undefined;
    case "return":
      return isStandIn(statement.value, isMarked) ? gap([], true) : undefined;
    case "assign":
      return isStandIn(statement.value, isMarked) ||
        (isMarked &&
          /^\s*(modify|change|replace) this/i.test(statement.remark ?? "") &&
          /^(\[\]|0\.?0?)$/.test(statement.value.text))
        ? gap(statement.targets.flatMap(leavesOf))
        : undefined;
    case "update":
      return isStandIn(statement.value, isMarked) ? gap() : undefined;
  }
}

/** Where the student's code goes in a run of comments, if the run holds an empty marked region. */
function placeIn(
  run: Stmt[],
  before: Stmt | undefined,
  after: Stmt | undefined,
  isTop: boolean,
  known?: string[],
): number {
  const start = run.findIndex(opens);
  // Comments that end an instructor's solution, or that follow a result, hold no place.
  const bounds = run.filter(({ text }) => /\bSOLUTION\b/.test(text));
  if (start < 0 || before?.type === "return" || END.test(bounds[0]?.text ?? "")) return -1;
  const closes = ({ text, followsBlank }: Stmt): boolean =>
    (END.test(text) && (MARKER.test(text) || /CODE|SOLUTION/i.test(text))) ||
    (RULE.test(text) && followsBlank === true);
  const end = run.findIndex((comment, k) => k > start && closes(comment));
  const isHeading =
    end >= 0 &&
    !END.test(run[end].text) &&
    after &&
    after.type !== "return" &&
    !after.followsBlank &&
    end + 1 < run.length &&
    RULE.test(run.at(-1)!.text);
  if (end >= 0 && !isHeading) return end;
  const returnsStandIn =
    after?.type === "return" &&
    nodesIn(after.value ?? []).every(
      (node) =>
        /^(number|constant|tuple|list)$/.test(node.type) ||
        (node.type === "name" && known?.includes(node.id) === false),
    );
  const isLast = !after && (!isTop || !before || /HERE/i.test(run[start].text));
  return returnsStandIn || isLast ? run.length : -1;
}

/** `known` holds the variables that a function has without the student's part. */
function withGapsIn(
  body: Stmt[],
  owner: "top" | "def" | "other",
  inherited: boolean,
  known?: string[],
): Stmt[] {
  const result: Stmt[] = [];
  let isMarked = inherited;
  let run: Stmt[] = [];
  let before: Stmt | undefined;
  function endRun(after?: Stmt): void {
    const place =
      after?.type === "gap" || before?.type === "gap"
        ? -1
        : placeIn(run, before, after, owner === "top", known);
    if (place >= 0) run.splice(place, 0, { type: "gap", targets: [], text: "", line: run[0].line });
    // Before a blank line and more code, "YOUR CODE HERE" may be open or may have been answered.
    const marker = run.findIndex((one) => opens(one) && /HERE/.test(one.text));
    const blank = [...run, after].findIndex((one, k) => k > marker && one?.followsBlank);
    const isDoubtful =
      place < 0 &&
      marker >= 0 &&
      blank >= 0 &&
      after &&
      after.type !== "gap" &&
      before?.type !== "gap";
    if (isDoubtful)
      run.splice(blank, 0, { type: "gap", targets: [], isDoubtful, text: "", line: after.line });
    result.push(...run);
    run = [];
  }
  for (const statement of body) {
    if (statement.type === "comment") {
      // Only a region with an end can mark more than the statement that follows it.
      if (opens(statement)) isMarked = true;
      else if (END.test(statement.text)) isMarked = false;
      run.push(statement);
      continue;
    }
    const isOwn = run.some(opens) || MARKER.test(statement.remark ?? "");
    const hasEnd = body.some(
      ({ type, text, line }) => type === "comment" && line > statement.line && END.test(text),
    );
    const marks = isOwn || inherited || (isMarked && (hasEnd || before?.type === "gap"));
    const isAlone =
      statement.type === "raise" ? owner !== "other" || isMarked : owner === "def" && !before;
    const next = asGap(statement, marks, isAlone) ?? withinStatement(statement, marks && hasEnd);
    endRun(next);
    result.push((before = next));
  }
  endRun();
  const isEmpty = owner === "def" && result.every(({ type }) => type === "comment");
  return isEmpty
    ? [...result, { type: "gap", targets: [], text: "", line: body[0]?.line ?? 1 }]
    : result;
}

/** A method that does nothing on purpose, such as an empty constructor, is no gap. */
function isDeliberate({ name, text, decorators }: Of<"def">): boolean {
  return (
    !MARKER.test(text) &&
    (name === "__init__" || decorators.some((one) => one.includes("abstract")))
  );
}

function withinStatement(statement: Stmt, isMarked: boolean): Stmt {
  if (statement.type === "def")
    return {
      ...statement,
      body: withGapsIn(statement.body, isDeliberate(statement) ? "other" : "def", false, [
        ...statement.params.map(({ name }) => name),
        ...namesBoundIn(statement.body),
      ]),
    };
  if (!("body" in statement)) return statement;
  const header = nodesIn(
    "test" in statement ? statement.test : "source" in statement ? statement.source : [],
  );
  if (header.length > 0 && isStandIn(header[0] as Expr, false)) {
    const targets = namesBoundIn([statement]).map((id): Expr => ({ type: "name", id, text: id }));
    return { ...statement, type: "gap", targets };
  }
  const body = withGapsIn(statement.body, "other", isMarked);
  if (statement.type !== "if") return { ...statement, body };
  return { ...statement, body, otherwise: withGapsIn(statement.otherwise, "other", isMarked) };
}

export function withGaps(cell: Stmt[]): Stmt[] {
  return withGapsIn(cell, "top", false);
}
