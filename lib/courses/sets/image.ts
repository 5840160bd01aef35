import type { DataSource } from "../../core/host";
import { checkFinite, Matrix } from "../../array/matrix";
import { range } from "../../array/vector";
import { readNpy } from "../../data/arrays/npy";
import { inFile } from "../../data/file";
import { loadNamed, type NamedSet } from "./lookup";

type Point = [x: number, y: number];

// prettier-ignore
const SAILBOAT: Point[][] = [
  [[28, 63], [92, 63], [82, 73], [38, 73], [28, 63]], // hull
  [[60, 63], [60, 8], [69, 11], [60, 14]], // mast and pennant
  [[63, 19], [87, 58], [63, 58]], // mainsail
  [[56, 22], [33, 58], [56, 58]], // jib
  range(14, 107).map((x) => [x, 81 + 1.6 * Math.sin(x / 2.5)]), // sea
  range(25).map((k) => [20 + 7 * Math.cos((k * Math.PI) / 12), 18 + 7 * Math.sin((k * Math.PI) / 12)]), // sun
];

function draw(strokes: Point[][]): Matrix {
  const image = Matrix.zeros(91, 120);
  for (const stroke of strokes) {
    stroke.slice(1).forEach(([x1, y1], k) => {
      const [x0, y0] = stroke[k];
      const steps = Math.ceil(Math.max(Math.abs(x1 - x0), Math.abs(y1 - y0)));
      for (const t of range(steps + 1).map((step) => step / steps)) {
        image.data[Math.round(y0 + t * (y1 - y0)) * image.cols + Math.round(x0 + t * (x1 - x0))] =
          1;
      }
    });
  }
  return image;
}

export const SPARSE_IMAGE: NamedSet<{ image: Matrix }> = {
  name: "Sparse image",
  readCourse([file]) {
    const array = readNpy(file);
    return inFile(file, () => {
      if (array.shape.length !== 2)
        throw new Error(`the shape ${array.shape.join(" × ")} is no image's.`);
      return { image: checkFinite(Matrix.from(array), "the image") };
    });
  },
  builtIn: () => ({ image: draw(SAILBOAT) }),
  builtInDescription:
    "A line drawing of a sailboat, made for psetbook in the size of the course's image.",
};

/** A mostly black 91 × 120 image: the course's if it is found, and otherwise a built-in one. */
export function loadSparseImage(): { image: Matrix; source: DataSource } {
  return loadNamed(SPARSE_IMAGE);
}
