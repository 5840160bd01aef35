// @algorithm
// AdaBoost by resampling. With two classes a tree's vote is ½·log((1 − e)/e); with K classes
// ½·log(K − 1) is added, so that any tree better than guessing has a positive vote.
import type { AnyLabel, Label } from "../input";
import { Matrix } from "../../array/matrix";
import { Random } from "../../array/random";
import { argmax, range, sum } from "../../array/vector";
import { softmax } from "../base";
import { type FlatTree, leavesOf, majorityAt, trainingLeaves } from "./flat-tree";
import { type GrowthSettings, TreeGrower } from "./grow";
import { multiplicities, type TrainingSet } from "./training-set";
import { type Grown, TreeModel } from "./tree-model";
import { DEFAULT_TREES, ENSEMBLE_RULES, type EnsembleOptions } from "./tree-options";

export interface BoostingRound {
  /** Counted from 1. */
  round: number;
  /** The tree's weighted error on the whole training set. */
  error: number;
  /** The tree's weight. A negative one counts against the class that the tree predicts. */
  vote: number;
  /** The accuracy on the training rows of all the trees so far. */
  trainingAccuracy: number;
}

export interface BoostedRow {
  /** The row's share of the weight after the last round. */
  weight: number;
  /** How many of the trees get it wrong. */
  mistakes: number;
  /** Its class's score less the best other's, over the sum of |votes|: from −1 to 1. */
  margin: number;
}

export interface Boosted extends Grown {
  set: TrainingSet;
  votes: number[];
  errors: number[];
  /** The final weight of each distinct row, with its copies. */
  weights: Float64Array;
  stopReason?: string;
}

/** A weight that underflowed to zero could never come back. */
const MIN_WEIGHT = 1e-280;

/** The class that a tree gives to each of some rows, from the leaves that they reach. */
function classesAt(tree: FlatTree, leaves: Int32Array): Int32Array {
  const majority = tree.feature.map((j, node) => (j < 0 ? majorityAt(tree, node) : 0));
  for (let i = 0; i < leaves.length; i++) leaves[i] = majority[leaves[i]];
  return leaves;
}

function addVote(scores: Matrix, predicted: Int32Array, vote: number): void {
  for (let i = 0; i < predicted.length; i++) scores.data[i * scores.cols + predicted[i]] += vote;
}

function boost(
  set: TrainingSet,
  settings: GrowthSettings,
  rounds: number,
  random: Random,
  rowWeights?: Float64Array,
): Boosted {
  const { size, labels, classCount } = set;
  const rowCount = set.distinctRow.length;
  const grower = new TreeGrower(set, settings);
  const sample = new Int32Array(size);
  // Equal rows are always right or wrong together, so one weight serves them all.
  const totals = new Float64Array(size);
  set.distinctRow.forEach((distinct, row) => (totals[distinct] += rowWeights?.[row] ?? 1));
  const mass = sum(totals);
  const weights = totals.map((total) => total / mass);
  const result: Boosted = { set, trees: [], votes: [], errors: [], weights };

  while (result.trees.length < rounds) {
    // 1. Fit a tree to a sample drawn by weight.
    sample.fill(0);
    for (const row of random.weightedIndices(weights, rowCount)) sample[row]++;
    const tree = grower.grow(sample, random);

    // 2. Weigh its mistakes on the whole training set.
    const predicted = classesAt(tree, trainingLeaves(tree, set));
    let wrong = 0;
    let right = 0;
    for (let i = 0; i < size; i++) {
      if (predicted[i] === labels[i]) right += weights[i];
      else wrong += weights[i];
    }
    result.trees.push(tree);
    result.errors.push(wrong / (wrong + right));
    if (wrong === 0) {
      // The formula gives an infinite vote. One that outweighs all the others decides the same.
      result.votes.push(1 + sum(result.votes.map(Math.abs)));
      result.stopReason = `Tree ${result.trees.length} makes no mistake on the training rows.`;
      break;
    }
    const vote = 0.5 * Math.log((Math.max(right, MIN_WEIGHT) / wrong) * (classCount - 1));
    result.votes.push(vote);

    // 3. Raise the weights of its mistakes, lower the others, and renormalise.
    const [up, down] = [Math.exp(vote), Math.exp(-vote)];
    const total = wrong * up + right * down;
    for (let i = 0; i < size; i++) {
      weights[i] = Math.max(
        weights[i] * ((predicted[i] === labels[i] ? down : up) / total),
        totals[i] > 0 ? MIN_WEIGHT : 0,
      );
    }
  }
  return result;
}

/** Random-forest trees grown in turn, each on a sample that favours the rows missed so far. */
export class BoostedRandomForest<L extends Label = AnyLabel> extends TreeModel<
  L,
  Boosted,
  EnsembleOptions
> {
  constructor(options: EnsembleOptions = {}) {
    super(options, ENSEMBLE_RULES);
  }

  protected override defaultMaxFeatures(): "sqrt" {
    return "sqrt";
  }

  protected grow(set: TrainingSet, settings: GrowthSettings, rowWeights?: Float64Array): Boosted {
    const { trees = DEFAULT_TREES, seed } = this.options;
    return boost(set, settings, trees, new Random(seed), rowWeights);
  }

  /** A class's score is the sum of the votes of the trees that predict it. */
  protected override scores(X: Matrix): Matrix {
    const { trees, votes, classes } = this.state;
    const scores = Matrix.zeros(X.rows, classes.length);
    trees.forEach((tree, t) => addVote(scores, classesAt(tree, leavesOf(tree, X)), votes[t]));
    return scores;
  }

  /** The probabilities for which these scores minimise the exponential loss. */
  protected override toProbabilities(scores: number[]): number[] {
    return softmax(scores.map((score) => 2 * score));
  }

  /** Why boosting ended before it had all its trees, if it did. */
  get stopReason(): string | undefined {
    return this.state.stopReason;
  }

  /** What happened in each round. */
  rounds(): BoostingRound[] {
    const { set, votes, errors } = this.state;
    const copies = multiplicities(set);
    return this.replay((scores, _, t) => {
      const right = copies.filter((_, i) => argmax(scores.rowView(i)) === set.labels[i]);
      const trainingAccuracy = sum(right) / set.distinctRow.length;
      return { round: t + 1, error: errors[t], vote: votes[t], trainingAccuracy };
    }).results;
  }

  /** How hard each training row was, in the order of X. */
  rowDiagnostics(): BoostedRow[] {
    const { set, votes, weights } = this.state;
    const copies = multiplicities(set);
    const mistakes = new Int32Array(set.size);
    const { scores } = this.replay((_, predicted) =>
      predicted.forEach((label, i) => (mistakes[i] += Number(label !== set.labels[i]))),
    );
    const allVotes = sum(votes.map(Math.abs)) || 1;
    return Array.from(set.distinctRow, (i) => {
      const others = scores.row(i);
      const [own] = others.splice(set.labels[i], 1);
      const margin = (own - (others.length > 0 ? Math.max(...others) : 0)) / allVotes;
      return { weight: weights[i] / copies[i], mistakes: mistakes[i], margin };
    });
  }

  /** Adds up the votes on the distinct training rows again, and calls `visit` after each tree. */
  private replay<T>(visit: (scores: Matrix, predicted: Int32Array, tree: number) => T): {
    scores: Matrix;
    results: T[];
  } {
    const { set, trees, votes } = this.state;
    const scores = Matrix.zeros(set.size, set.classCount);
    const results = range(trees.length).map((t) => {
      const predicted = classesAt(trees[t], trainingLeaves(trees[t], set));
      addVote(scores, predicted, votes[t]);
      return visit(scores, predicted, t);
    });
    return { scores, results };
  }
}
