// Finds a course's questions and parts among its headings, and makes them levels 1 and 2.
import { type Cell, GAP, sourceOf } from "../notebook/notebook";
import { type Found, headingsOf, type Label, LABEL_LEVEL, labelOf } from "./headings";
import { ANSWER_GAP } from "./prose";

interface Heading extends Found {
  /** The index of its cell. */
  cell: number;
  label?: Label;
}

/** Headings that belong to the question above them, at whatever level they are written. */
const ASIDE =
  /^((your )?(answer|solution|explanation)|hint|note|tip|expected (output|result))s?\W*$/i;

const shallowest = (headings: Heading[]): number => Math.min(...headings.map(({ level }) => level));

/** The level at which the course writes its questions. */
function questionLevel(all: Heading[]): number {
  const real = all.filter(({ level }) => level < LABEL_LEVEL);
  const wholes = all.filter(({ label }) => label && !label.isPart);
  const parts = all.filter(({ label }) => label?.isPart);
  // "Exercise 2" alone at the top is the notebook's title, if questions are numbered below it.
  const isTitle = (heading: Heading): boolean =>
    heading === all[0] && real.filter(({ level }) => level <= heading.level).length === 1;
  const questions = wholes.filter(
    (heading) => !isTitle(heading) && heading.level <= shallowest(parts),
  );
  const [level, below] = [shallowest(questions), real.filter((heading) => !isTitle(heading))];
  if (level < LABEL_LEVEL && (parts.length > 0 || level === shallowest(below))) return level;
  if (level === LABEL_LEVEL && below.length === 0 && parts.length > 0) return level;
  const above = below.filter(
    (heading) => heading.level < Math.min(level, shallowest(parts), LABEL_LEVEL),
  );
  const hasSections = above.length > 0 && all.some((heading) => heading.level > shallowest(above));
  return hasSections && (above.length > 1 || parts.length > 0)
    ? shallowest(above)
    : Math.min(shallowest(real), 6);
}

/** Says whether there is something to answer between two headings. */
type HasWork = (from: Heading, to?: Heading) => boolean;

function chooseLevels(all: Heading[], hasWork: HasWork): number[] {
  const top = questionLevel(all);
  const peers = all.filter(({ level }) => level === top);
  const isLabelled = peers.some(({ label }) => label && !label.isPart);
  let part: Heading | undefined;
  return all.map((heading, k) => {
    const { level, label } = heading;
    // A section that has lost its number, as when 1.1 follows "Trees".
    const opensParts = all[k + 1]?.level > level && /^\d+\.1\b/.test(all[k + 1].title);
    const isQuestion =
      (k === 0 && level < LABEL_LEVEL && !(label?.isPart && peers.length > 1 && level === top)) ||
      (level < top && !label?.isPart) ||
      (level === top && !label?.isPart && (!!label || !isLabelled || opensParts));
    if (isQuestion) {
      part = undefined;
      return 1;
    }
    const next = all.slice(k + 1).find((later) => later.level <= level || later.label);
    // A hint's or a note's heading stays inside the part that it belongs to.
    const isInside = part && level > part.level;
    const isPart = label
      ? !isInside || label.isPart || label.asks
      : !isInside && hasWork(heading, next);
    if (!isPart) return Math.min(6, Math.max(3, level - top + 1));
    part = heading;
    return 2;
  });
}

/** The second line of a title that is written as two headings. */
function subtitleOf(all: Heading[], hasWork: HasWork): Heading | undefined {
  const [first, second, ...rest] = all;
  if (rest.length === 0 || first.level !== second.level || shallowest(rest) <= first.level)
    return undefined;
  const isQuestion =
    (second.label && !second.label.isPart) || (first.label && first.cell !== second.cell);
  return isQuestion || hasWork(first, second) ? undefined : second;
}

/** Gives the cells with their headings at psetbook's levels, and a gap in each question without one. */
export function outlined(cells: Cell[], name: string): Cell[] {
  const sources = cells.map(sourceOf);
  const found: Heading[] = cells.flatMap(({ cell_type }, cell) =>
    (cell_type === "markdown" ? headingsOf(sources[cell]) : []).map((one) => ({
      ...one,
      cell,
      label: labelOf(one.title),
    })),
  );
  const hasWork: HasWork = (from, to) =>
    cells.slice(from.cell, to && to.cell + 1).some(({ cell_type }, k) => {
      const cell = from.cell + k;
      const text = sources[cell].slice(
        k === 0 ? from.end : 0,
        cell === to?.cell ? to.start : undefined,
      );
      return cell_type === "code" || text.search(GAP) >= 0;
    });
  const main = found.filter(({ title }) => !ASIDE.test(title));
  const subtitle = subtitleOf(main, hasWork);
  const all = main.filter((heading) => heading !== subtitle);
  const levels = chooseLevels(all, hasWork);

  const starts = all.filter((_, k) => levels[k] <= 2);
  const gapsAfter = new Set<number>();
  const gapsBefore = new Set<Heading>();
  starts.forEach((heading, k) => {
    const next = starts.at(k + 1);
    const hasParts = next?.label?.isPart && (!heading.label?.isPart || next.level > heading.level);
    const isTitle = heading === all[0] && !!next && heading.level < shallowest(all.slice(1));
    if (!heading.label?.asks || hasParts || isTitle || hasWork(heading, next)) return;
    if (next?.cell === heading.cell) gapsBefore.add(next);
    else gapsAfter.add((next?.cell ?? cells.length) - 1);
  });

  for (const heading of found.toReversed()) {
    const level = levels[all.indexOf(heading)] ?? Math.max(3, heading.level);
    const { cell, start, end } = heading;
    const gap = gapsBefore.has(heading) ? `\n\n${ANSWER_GAP}\n\n` : "";
    sources[cell] =
      sources[cell].slice(0, start) + gap + heading.at(level) + sources[cell].slice(end);
  }
  const markdown = (source: string, tags: string[]): Cell => ({
    cell_type: "markdown",
    metadata: { tags },
    source,
  });
  return [
    ...(levels[0] === 1 ? [] : [markdown(`# ${name.replace(/[\\`*_<[$]/g, "\\$&")}`, [])]),
    ...cells.flatMap((cell, k) => [
      { ...cell, source: sources[k] },
      ...(gapsAfter.has(k) ? [markdown(ANSWER_GAP, ["solution"])] : []),
    ]),
  ];
}
