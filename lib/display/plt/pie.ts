import { textMarks } from "./annotations";
import { Artist } from "./artist";
import { coloursOf, CYCLE } from "./colours";
import { numbersOf, textOf, textsOf } from "./data";
import type { Frame } from "./frame";
import { type Options, readArguments } from "./keywords";
import { areaPart } from "./areas";
import { arc } from "./patches";

const PIE = ["x", "labels", "color", "autopct", "startangle", "counterclock"] as const;
export type PieOptions = Options<typeof PIE>;

function percentText(
  autopct: string | ((percentage: number) => string),
  percentage: number,
): string {
  if (typeof autopct === "function") return textOf(autopct(percentage));
  const match = /^([^%]*)%\d*\.(\d+)f((?:%%|[^%])*)$/.exec(autopct);
  if (match)
    return match[1] + percentage.toFixed(Number(match[2])) + match[3].replaceAll("%%", "%");
  throw new RangeError(
    `pie: autopct must be a format such as "%.1f%%", or a function, not "${autopct}".`,
  );
}

export function pie(ax: Frame, args: unknown[]): Artist[] {
  const caller = "pie";
  const given = readArguments(caller, args, PIE, 1);
  const values = numbersOf(caller, "x", given.x);
  const total = values.reduce((sum, value) => sum + value, 0);
  if (!(total > 0 && total < Infinity) || values.some((value) => value < 0))
    throw new RangeError(`${caller}: the values must be finite, not negative, and not all zero.`);
  const labels = given.labels === undefined ? undefined : textsOf(caller, given.labels);
  if (labels && labels.length !== values.length)
    throw new RangeError(
      `${caller}: there are ${values.length} values, but ${labels.length} labels.`,
    );
  const colours = coloursOf(caller, given.color ?? CYCLE);
  ax.axis("off");
  ax.setAspect("equal");
  let end = (given.startangle ?? 0) / 360;
  return Array.from(values, (value, k) => {
    const start = end;
    end += (given.counterclock === false ? -value : value) / total;
    const [[x, y]] = arc((start + end) / 2, end);
    const wedge = areaPart(
      caller,
      [[[0, 0], ...arc(start, end)]],
      { edgecolor: "w" },
      () => colours[k % colours.length],
    );
    const share = given.autopct && percentText(given.autopct, (100 * value) / total);
    const artist = ax.add(
      { ...wedge, x: { values: [[-1.1, 1.1]] }, y: { values: [[-1.1, 1.1]] } },
      labels?.[k],
    );
    ax.add({
      zorder: 3,
      draw: () => [
        textMarks(1.1 * x, 1.1 * y, labels?.[k] ?? "", {
          align: x > 0 ? "left" : "right",
          baseline: "middle",
        }),
        textMarks(0.6 * x, 0.6 * y, share ?? "", {
          align: "center",
          baseline: "middle",
          fill: given.color ? "black" : "white",
        }),
      ],
    });
    return artist;
  });
}
