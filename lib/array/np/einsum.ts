// Einstein summation. Operands are contracted two at a time, so that the work is matrix products.
import type { ArrayInput } from "../convert";
import { axesOf, shapeText } from "../loops/block";
import { asArray, type NDArray } from "../ndarray";
import { arange } from "./create";
import { ix_ } from "./shaping";

/** An array with a label for each axis. The axes of "..." are labelled by numbers from the right. */
interface Term {
  array: NDArray;
  labels: string[];
}

type Lengths = Map<string, number>;

const distinct = (labels: string[]): string[] => [...new Set(labels)];
const dotLabels = (count: number): string[] =>
  Array.from({ length: count }, (_, i) => String(count - i));

function labelsOf(subscripts: string, dots: number): string[] {
  const parts = subscripts.match(/\.\.\.|[a-z]/gi) ?? [];
  return parts.flatMap((part) => (part === "..." ? dotLabels(dots) : part));
}

function parse(equation: string, arrays: NDArray[]): { terms: Term[]; output: string[] } {
  const [left, right, ...extra] = equation.replaceAll(" ", "").split("->");
  const inputs = left.split(",");
  const wellFormed = (part = ""): boolean => /^[a-z]*(\.\.\.[a-z]*)?$/i.test(part);
  if (extra.length > 0 || ![...inputs, right].every(wellFormed)) {
    throw new RangeError(`einsum: "${equation}" is not an equation such as "ij,jk->ik".`);
  }
  if (inputs.length !== arrays.length) {
    throw new RangeError(
      `einsum: "${equation}" needs ${inputs.length} arrays, not ${arrays.length}.`,
    );
  }
  const terms = inputs.map((subscripts, i) => {
    const array = arrays[i];
    const labels = labelsOf(subscripts, array.ndim - labelsOf(subscripts, 0).length);
    if (labels.length === array.ndim) return { array, labels };
    throw new RangeError(
      `einsum: "${subscripts}" does not fit the shape ${shapeText(array.shape)}.`,
    );
  });
  const all = terms.flatMap((term) => term.labels);
  const dots = distinct(all.filter((label) => /\d/.test(label))).length;
  const once = all.filter(
    (label) => /\D/.test(label) && all.indexOf(label) === all.lastIndexOf(label),
  );
  const output = labelsOf(right ?? `...${once.sort().join("")}`, dots);
  const isWhole = dotLabels(dots).every((label) => output.includes(label));
  if (
    !isWhole ||
    distinct(output).length < output.length ||
    output.some((label) => !all.includes(label))
  ) {
    throw new RangeError(
      `einsum: the result of "${equation}" must use labels of the inputs, each only once, and "..." if they do.`,
    );
  }
  return { terms, output };
}

function lengthsOf(terms: Term[]): Lengths {
  const lengths: Lengths = new Map();
  for (const { array, labels } of terms) {
    labels.forEach((label, axis) => {
      const [own, known = 1] = [array.shape[axis], lengths.get(label)];
      const withinTerm = array.shape[labels.indexOf(label)];
      if (own !== withinTerm || (own !== known && own !== 1 && known !== 1)) {
        const name = /\d/.test(label) ? "..." : label;
        throw new RangeError(`einsum: the axis "${name}" has the lengths ${known} and ${own}.`);
      }
      lengths.set(label, own === 1 ? known : own);
    });
  }
  return lengths;
}

/** Takes the diagonal of repeated labels, and drops axes of length 1 that broadcast. */
function simplified({ array, labels }: Term, lengths: Lengths): Term {
  const kept = labels.filter((label, axis) => array.shape[axis] === lengths.get(label));
  const squeezed = array.reshape(kept.map((label) => lengths.get(label)!));
  const unique = distinct(kept);
  if (unique.length === kept.length) return { array: squeezed, labels: kept };
  const grid = ix_(...unique.map((label) => arange(lengths.get(label)!)));
  return {
    array: squeezed.at(...kept.map((label) => grid[unique.indexOf(label)])),
    labels: unique,
  };
}

/** Sums over the labels that are not needed. */
function summed({ array, labels }: Term, needed: string[]): Term {
  const axes = [...labels.keys()].filter((axis) => !needed.includes(labels[axis]));
  if (axes.length === 0) return { array, labels };
  return { array: array.sum(axes), labels: labels.filter((label) => needed.includes(label)) };
}

function ordered({ array, labels }: Term, order: string[]): NDArray {
  const axes = order.map((label) => labels.indexOf(label));
  if (axes.every((axis, i) => axis === i)) return array;
  return axes.length === 2 ? array.T : array.transpose(axes);
}

function contracted(first: Term, second: Term, needed: string[], lengths: Lengths): Term {
  const a = summed(first, [...needed, ...second.labels]);
  const b = summed(second, [...needed, ...first.labels]);
  const shared = a.labels.filter((label) => b.labels.includes(label));
  const batch = shared.filter((label) => needed.includes(label));
  const inner = shared.filter((label) => !needed.includes(label));
  const [rows, columns] = [a, b].map((term) =>
    term.labels.filter((label) => !shared.includes(label)),
  );
  const size = (labels: string[]): number =>
    labels.reduce((n, label) => n * lengths.get(label)!, 1);
  function asMatrices(term: Term, down: string[], across: string[]): NDArray {
    const array = ordered(term, [...batch, ...down, ...across]);
    if (batch.length === 0 && down.length === 1 && across.length === 1) return array;
    return array.reshape(...(batch.length > 0 ? [size(batch)] : []), size(down), size(across));
  }
  const [left, right] = [asMatrices(a, rows, inner), asMatrices(b, inner, columns)];
  const product = inner.length === 0 ? left.mul(right) : left.matmul(right);
  const labels = [...batch, ...rows, ...columns];
  return { array: product.reshape(labels.map((label) => lengths.get(label)!)), labels };
}

/** Always contracts the pair with the smallest result next. */
function evaluate(given: Term[], output: string[]): number | NDArray {
  const lengths = lengthsOf(given);
  let terms = given.map((term) => simplified(term, lengths));
  while (terms.length > 1) {
    const pairs = terms.flatMap((a, i) =>
      terms.slice(i + 1).map((b) => {
        const others = terms.filter((term) => term !== a && term !== b);
        const needed = [...output, ...others.flatMap((term) => term.labels)];
        const kept = distinct([...a.labels, ...b.labels]).filter((label) => needed.includes(label));
        return {
          a,
          b,
          others,
          needed,
          size: kept.reduce((n, label) => n * lengths.get(label)!, 1),
        };
      }),
    );
    const { a, b, others, needed } = pairs.sort((p, q) => p.size - q.size)[0];
    terms = [...others, contracted(a, b, needed, lengths)];
  }
  const result = ordered(summed(terms[0], output), output);
  return output.length === 0 ? result.item() : result.copy();
}

/**
 * Sums products by Einstein's convention: a label that is not in the result is summed over.
 * @param equation such as "ij,jk->ik". "..." stands for any leading axes.
 * @example np.einsum("ij,ij->i", [[1, 2], [3, 4]], [[1, 1], [2, 2]]) // [3, 14]
 */
export function einsum(equation: `${string}->`, ...operands: ArrayInput[]): number;
export function einsum(equation: `${string}->${string}`, ...operands: ArrayInput[]): NDArray;
export function einsum(equation: string, ...operands: ArrayInput[]): number & NDArray;
export function einsum(equation: string, ...operands: ArrayInput[]): number | NDArray {
  if (typeof equation !== "string") {
    throw new TypeError('einsum takes its equation first, as in np.einsum("ij,jk->ik", A, B).');
  }
  const { terms, output } = parse(equation, operands.map(asArray));
  return evaluate(terms, output);
}

/** Sums products over the last n axes of a and the first n of b, or over two given lists of axes. */
export function tensordot(
  a: ArrayInput,
  b: ArrayInput,
  axes: number | readonly (number | readonly number[])[] = 2,
): NDArray {
  const [left, right] = [asArray(a), asArray(b)];
  const first = (count: number): number[] => [...Array(count).keys()];
  const [ofLeft, ofRight] =
    typeof axes === "number"
      ? [
          axesOf(
            first(axes).map((i) => i - axes),
            left.ndim,
          ),
          axesOf(first(axes), right.ndim),
        ]
      : [axesOf(axes[0], left.ndim), axesOf(axes[1], right.ndim)];
  if (
    String(ofLeft.map((axis) => left.shape[axis])) !==
    String(ofRight.map((axis) => right.shape[axis]))
  ) {
    throw new RangeError(
      `tensordot: the summed axes of ${shapeText(left.shape)} and ${shapeText(right.shape)} differ in length.`,
    );
  }
  const terms = [
    { array: left, labels: first(left.ndim).map((i) => `a${i}`) },
    {
      array: right,
      labels: first(right.ndim).map((i) =>
        ofRight.includes(i) ? `a${ofLeft[ofRight.indexOf(i)]}` : `b${i}`,
      ),
    },
  ];
  const all = terms.flatMap((term) => term.labels);
  return asArray(
    evaluate(
      terms,
      all.filter((label) => all.indexOf(label) === all.lastIndexOf(label)),
    ),
  );
}

/** The Kronecker product of two matrices, or of two vectors. */
export function kron(a: ArrayInput, b: ArrayInput): NDArray {
  const [left, right] = [asArray(a), asArray(b)];
  const rank = Math.max(left.ndim, right.ndim);
  const [p, q] = [left, right].map(({ shape }) => [
    ...Array(rank - shape.length).fill(1),
    ...shape,
  ]);
  return left
    .reshape(p.flatMap((length) => [length, 1]))
    .mul(right.reshape(q.flatMap((length) => [1, length])))
    .reshape(p.map((length, axis) => length * q[axis]));
}
