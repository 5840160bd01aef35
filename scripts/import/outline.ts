// Gives a course's headings psetbook's levels: 1 for a question, and 2 for a part.
import { type Cell, GAP, isSolution, sourceOf } from "../notebook/notebook";
import { answerCell, markdownCell } from "./cells";
import { type Found, headingsOf, type Label, labelOf } from "./headings";
import { ANSWER_GAP, endsByAsking } from "./prose";

interface Heading extends Found {
  /** The index of its cell. */
  cell: number;
  label?: Label;
  /** The Markdown from here to the next heading, and the cells that start in between. */
  text: string;
  cells: Cell[];
}

interface Place {
  level: number;
  /** The title of a question that the course leaves out, as when 2a follows question 1. */
  missingQuestion?: string;
}

/** Headings that are never questions or parts. */
const ASIDE =
  /^((your )?(answer|solution|explanation)|hint|note|tip|expected (output|result))s?\W*$|\b(submit|submitting|submission|congratulat\w+|due date)\b/i;

function headingsIn(cells: Cell[]): Heading[] {
  const found = cells.flatMap((cell, k) =>
    cell.cell_type === "markdown"
      ? headingsOf(sourceOf(cell)).map((one) => ({ ...one, cell: k }))
      : [],
  );
  return found.map((heading, k) => {
    const next = found.at(k + 1);
    const texts = cells.slice(heading.cell, next && next.cell + 1).map((cell, j) => {
      const end = heading.cell + j === next?.cell ? next.start : undefined;
      return cell.cell_type === "markdown"
        ? sourceOf(cell).slice(j === 0 ? heading.end : 0, end)
        : "";
    });
    const own = cells.slice(heading.cell + 1, next?.cell);
    return { ...heading, label: labelOf(heading.title), text: texts.join("\n\n"), cells: own };
  });
}

const hasAnswer = ({ text, cells }: Heading): boolean =>
  text.search(GAP) >= 0 || cells.some(isSolution);

/**
 * A label decides its heading's level: "2" is a question, and "2a" is a part. Among labelled
 * headings, one without a label counts only if there is something to answer under it. If no heading
 * has a label, they keep their levels.
 */
function placesOf(all: Heading[]): Place[] {
  const labelled = all.slice(1).filter(({ label }) => label);
  const hasLabels = labelled.length > 0;
  // "Exercise 7" is the title if it stands alone above other questions.
  const hasLabelledTitle =
    labelled.some(({ label }) => !label!.isPart) &&
    labelled.every(({ level }) => level > all[0].level);
  /** The question that we are in, unless that is only the title, and the part. */
  let question: { level: number; number?: string } | undefined;
  let part: Heading | undefined;

  function placeOf(heading: Heading, k: number): Place {
    const { level, label, title } = heading;
    const inner = { level: part && level > part.level ? 3 : 2 };
    const minor = { level: Math.min(Math.max(level, 3), 6) };
    if (label?.isPart) {
      const isNew =
        label.number && label.number !== question?.number && (label.word || question?.number);
      if (!isNew) return { level: 2 };
      question = { level, number: label.number };
      const word = label.word && label.word.length > 2 ? label.word : "Question";
      return level === 1 ? { level } : { level: 2, missingQuestion: `${word} ${label.number}` };
    }
    if (k === 0 && (!label || hasLabelledTitle)) return { level: 1 };
    const isInQuestion = question !== undefined && level > question.level;
    if (label && isInQuestion) return inner;
    // A section may have lost its number, as when "1.1" follows "Trees".
    const next = all.at(k + 1);
    const opened =
      next?.label?.isPart && !next.label.word && next.level > level && next.label.number;
    const number = label?.number ?? (opened && opened !== question?.number ? opened : undefined);
    if (!label && !number) {
      const isSubtitle =
        k === 1 &&
        level === all[0].level &&
        !all[0].text.trim() &&
        all[0].cells.length === 0 &&
        !hasAnswer(heading);
      if (ASIDE.test(title) || isSubtitle) return minor;
      if (!hasLabels && level <= 2) return { level };
      if (!hasAnswer(heading)) return minor;
      if (isInQuestion || !question) return level === 1 ? { level } : inner;
    }
    question = { level, number };
    return { level: 1 };
  }

  return all.map((heading, k) => {
    const place = placeOf(heading, k);
    if (place.level <= 2) part = place.level === 2 ? heading : undefined;
    return place;
  });
}

/** Whether a heading is a question that ends by asking for something, with nowhere to answer. */
function lacksAnswer(heading: Heading, next?: Heading): boolean {
  const hasCode = heading.cells.some(({ cell_type }) => cell_type === "code");
  const continues =
    next &&
    (next.level > heading.level ||
      (next.label?.isPart && !heading.label?.isPart) ||
      /^(your )?(answer|solution)/i.test(next.title));
  return (
    !!heading.label?.asks &&
    !continues &&
    !hasCode &&
    !hasAnswer(heading) &&
    endsByAsking(heading.text)
  );
}

/** Gives the cells with their headings at psetbook's levels, and a placeholder for each question. */
export function outlined(cells: Cell[], name: string): Cell[] {
  const all = headingsIn(cells);
  const places = placesOf(all);
  const sources = cells.map(sourceOf);
  const answersAfter = new Set<number>();
  for (const [k, heading] of [...all.entries()].reverse()) {
    const { cell, start, end } = heading;
    const { level, missingQuestion } = places[k];
    let before = missingQuestion ? `# ${missingQuestion}\n\n` : "";
    if (places[k - 1]?.level <= 2 && lacksAnswer(all[k - 1], heading)) {
      if (sources[cell].slice(0, start).trim()) before = `\n\n${ANSWER_GAP}\n\n${before}`;
      else answersAfter.add(cell - 1);
    }
    sources[cell] =
      sources[cell].slice(0, start) + before + heading.at(level) + sources[cell].slice(end);
  }
  if (places[all.length - 1]?.level <= 2 && lacksAnswer(all.at(-1)!))
    answersAfter.add(cells.length - 1);

  const hasTitle = places[0]?.level === 1 || places[0]?.missingQuestion;
  return [
    ...(hasTitle ? [] : [markdownCell(`# ${name.replace(/[\\`*_<[$]/g, "\\$&")}`)]),
    ...cells.flatMap((cell, k) => [
      { ...cell, source: sources[k] },
      ...(answersAfter.has(k) ? [answerCell()] : []),
    ]),
  ];
}
