import type { DataSource } from "../../core/host";
import { Random } from "../../array/random";
import { linspace } from "../../array/vector";
import { checkValue, oneOf } from "../../core/options";
import { readMat } from "../../data/arrays/mat";
import { variable } from "../../data/arrays/variables";
import { inFile } from "../../data/file";
import { loadNamed, type NamedSet } from "./lookup";

export interface Points {
  x: number[];
  y: number[];
}

function readPoints([file]: string[]): Points {
  const variables = readMat(file);
  return inFile(file, () => {
    const [x, y] = ["x", "y"].map((name) => Array.from(variable(variables, name).data));
    if (x.length > 0 && x.length === y.length && [...x, ...y].every(Number.isFinite))
      return { x, y };
    throw new Error("x and y must hold equally many finite numbers.");
  });
}

/**
 * Seven noisy points on a curve. They stay inside ±0.95, so that λ_max(XᵀX) < 10 for a polynomial
 * of degree 5: otherwise the course's rate of 0.1 would diverge at λ = 10.
 */
function standIns(number: 1 | 2, curve: (x: number) => number): NamedSet<Points> {
  return {
    name: `Points ${number}`,
    readCourse: readPoints,
    builtIn() {
      const random = new Random(number);
      const x = linspace(-0.9, 0.9, 7).map((centre) => centre + random.uniform(-0.05, 0.05));
      return { x, y: x.map((value) => curve(value) + random.normal(0, 0.25)) };
    },
    builtInDescription: `Seven seeded stand-in points, not those of the course's points${number}.mat.`,
  };
}

export const POINTS = [
  standIns(1, (x) => 0.3 + 1.4 * x * x),
  standIns(2, (x) => 0.4 + Math.sin(2 * x)),
];

/** CS221's first or second point set if it is found, and otherwise stand-ins. */
export function loadPoints(number: 1 | 2): Points & { source: DataSource } {
  checkValue("loadPoints: the set", number, oneOf(1, 2));
  return loadNamed(POINTS[number - 1]);
}
