// @algorithm
// The first boosting construction: the majority of three hypotheses, each learned on a distribution
// that the earlier ones determine. The domain is finite, so every probability here is exact.
import { checkSameLength, sum, toNumbers, type VectorLike } from "../array/vector";
import { boolean, checkValue, listOf, nonNegative } from "../core/options";

/** Given a distribution over the points, says on which of them its hypothesis is right. */
export type WeakLearner = (distribution: number[], stage: 1 | 2 | 3) => boolean[];

export interface ThreeHypotheses {
  /** p, p₂ and p₃. There is no p₃ if h₁ and h₂ always agree, and no p₂ if h₁ is perfect. */
  distributions: number[][];
  /** Where each hypothesis is right. */
  hypotheses: boolean[][];
  /** The masses under p where both h₁ and h₂ are right, only h₁, only h₂, and neither. */
  regions: [number, number, number, number];
  /** The mass under p where the majority is right. */
  accuracy: number;
}

export function boostThree(distribution: VectorLike, learn: WeakLearner): ThreeHypotheses {
  const p = toNumbers(distribution);
  checkValue("boostThree: the distribution", p, listOf(nonNegative));
  if (Math.abs(sum(p) - 1) > 1e-9)
    throw new RangeError(`boostThree: the distribution adds up to ${sum(p)}, not 1.`);
  const mass = (inside: (x: number) => boolean): number => sum(p.filter((_, x) => inside(x)));
  const distributions: number[][] = [];
  const hypotheses: boolean[][] = [];
  function train(on: number[], stage: 1 | 2 | 3): boolean[] {
    const right = learn([...on], stage);
    checkSameLength("boostThree, the distribution and the learner's answer", p, right);
    checkValue("boostThree: the learner's answer", right, listOf(boolean));
    distributions.push(on);
    hypotheses.push(right);
    return right;
  }

  const h1 = train(p, 1);
  const [right, wrong] = [mass((x) => h1[x]), mass((x) => !h1[x])];
  if (right === 0) throw new RangeError("boostThree: the first hypothesis is never right.");
  // Under p₂, h₁ is no better than a coin.
  const h2 =
    wrong === 0
      ? h1
      : train(
          p.map((px, x) => px / (2 * (h1[x] ? right : wrong))),
          2,
        );
  // p₃ is p, given that the two disagree.
  const disputed = mass((x) => h1[x] !== h2[x]);
  const h3 =
    disputed === 0
      ? h1
      : train(
          p.map((px, x) => (h1[x] !== h2[x] ? px / disputed : 0)),
          3,
        );

  const region = (first: boolean, second: boolean): number =>
    mass((x) => h1[x] === first && h2[x] === second);
  return {
    distributions,
    hypotheses,
    regions: [region(true, true), region(true, false), region(false, true), region(false, false)],
    accuracy: mass((x) => (h1[x] === h2[x] ? h1[x] : h3[x])),
  };
}
