// @algorithm
// Growing one tree, depth first, with a stack of its own: a tree can be deeper than the call stack.
import type { Sfc32 } from "../../array/sfc32";
import type { Criterion } from "./criteria";
import { ClassSearch } from "./class-search";
import type { FlatTree } from "./flat-tree";
import { RegressionSearch } from "./regression-search";
import { Sample } from "./sample";
import type { SplitSearch } from "./split-search";
import { multiplicities, type TrainingSet } from "./training-set";
import { WeightedSearch } from "./weighted-search";

export interface GrowthSettings {
  criterion: Criterion;
  maxDepth: number;
  minSamplesSplit: number;
  minSamplesLeaf: number;
  maxFeatures: number;
}

/** A node that waits to be split. Its rows are rows[start … end). */
interface Pending {
  node: number;
  start: number;
  end: number;
  depth: number;
  /** How many entries of `constants` its ancestors found. */
  knownConstants: number;
}

/** Grows any number of trees on one training set, reusing its scratch space. */
export class TreeGrower {
  private readonly search: SplitSearch;
  private readonly sample: Sample;
  private readonly nodes: FlatTree;
  private readonly order: Int32Array;
  /** A feature with one value in a node has one value in all of its descendants. */
  private readonly constants: number[] = [];
  private readonly isConstant: Uint8Array;

  /** `masses`, if the rows are weighted, holds the total weight of each distinct row's copies. */
  constructor(
    private readonly set: TrainingSet,
    private readonly settings: GrowthSettings,
    masses?: Float64Array,
  ) {
    const { size, classCount, featureCount } = set;
    this.sample = new Sample(set);
    this.search = masses
      ? new WeightedSearch(set, this.sample, settings, masses)
      : new (set.targets ? RegressionSearch : ClassSearch)(set, this.sample, settings);
    this.order = new Int32Array(featureCount);
    this.isConstant = new Uint8Array(featureCount);
    const most = Math.min(2 * size, 2 ** (settings.maxDepth + 1));
    const [feature, left] = [new Int32Array(most), new Int32Array(most)];
    const counts = new Int32Array(most * classCount);
    this.nodes = { feature, threshold: new Float64Array(most), left, counts, classCount };
    if (set.targets) this.nodes.means = new Float64Array(most);
    if (masses) this.nodes.masses = new Float64Array(most * classCount);
  }

  /** The tree for a sample in which each distinct row occurs `weights[row]` times. */
  grow(weights: Int32Array, random: Sfc32): FlatTree {
    const { search, order } = this;
    const { feature, threshold, left, counts, classCount } = this.nodes;
    const inSample = this.sample.startTree(weights, counts);
    for (let j = 0; j < order.length; j++) order[j] = j;

    let nodeCount = 1;
    const stack: Pending[] = [{ node: 0, start: 0, end: inSample, depth: 0, knownConstants: 0 }];
    for (let next = stack.pop(); next; next = stack.pop()) {
      const { node, start, end, depth } = next;
      feature[node] = left[node] = -1;
      threshold[node] = 0;
      this.sample.startNode(node, start, end);
      if (!search.startNode(this.nodes, node) || depth >= this.settings.maxDepth) continue;
      if (this.sizeOf(node) < this.settings.minSamplesSplit) continue;
      this.searchFeatures(next.knownConstants, random);
      if (search.feature < 0) continue;

      feature[node] = search.feature;
      threshold[node] = this.chosenThreshold();
      left[node] = nodeCount;
      const middle = this.partition(next, nodeCount);
      const knownConstants = this.constants.length;
      stack.push({ node: nodeCount + 1, start: middle, end, depth: depth + 1, knownConstants });
      stack.push({ node: nodeCount, start, end: middle, depth: depth + 1, knownConstants });
      nodeCount += 2;
    }

    const tree: FlatTree = {
      feature: feature.slice(0, nodeCount),
      threshold: threshold.slice(0, nodeCount),
      left: left.slice(0, nodeCount),
      counts: counts.slice(0, nodeCount * classCount),
      classCount,
    };
    if (this.nodes.means) tree.means = this.nodes.means.slice(0, nodeCount);
    if (this.nodes.masses) tree.masses = this.nodes.masses.slice(0, nodeCount * classCount);
    counts.fill(0, 0, nodeCount * classCount);
    return tree;
  }

  private sizeOf(node: number): number {
    const { counts, classCount } = this.nodes;
    let size = 0;
    for (let k = 0; k < classCount; k++) size += counts[node * classCount + k];
    return size;
  }

  /** Tries `maxFeatures` features drawn at random, and draws on if none of them can split. */
  private searchFeatures(knownConstants: number, random: Sfc32): void {
    const { order, constants, isConstant, search } = this;
    const { maxFeatures } = this.settings;
    while (constants.length > knownConstants) isConstant[constants.pop()!] = 0;
    for (let drawn = 0; drawn < order.length; drawn++) {
      if (drawn >= maxFeatures && search.feature >= 0) return;
      const pick = maxFeatures < order.length ? drawn + random.below(order.length - drawn) : drawn;
      const feature = order[pick];
      order[pick] = order[drawn];
      order[drawn] = feature;
      if (isConstant[feature] || search.tryFeature(feature)) continue;
      isConstant[feature] = 1;
      constants.push(feature);
    }
  }

  private chosenThreshold(): number {
    const first = this.set.firstLevel[this.search.feature];
    const low = this.set.levels[first + this.search.low];
    const high = this.set.levels[first + this.search.high];
    // Between two adjacent doubles the midpoint can round up to `high`, and send both rows left.
    const midpoint = low / 2 + high / 2;
    return midpoint >= low && midpoint < high ? midpoint : low;
  }

  /** Moves the left child's rows to the front, counts both children, and gives the boundary. */
  private partition({ node, end }: Pending, child: number): number {
    const { rows, weights, stretch } = this.sample;
    const { labels, labelBits, classCount } = this.set;
    const { counts } = this.nodes;
    const middle = this.sample.partition(this.search.feature, this.search.high << labelBits);
    for (let i = middle; i < end; i++) {
      const row = rows[i];
      stretch[row] = middle;
      counts[(child + 1) * classCount + labels[row]] += weights[row];
    }
    for (let k = 0; k < classCount; k++) {
      counts[child * classCount + k] =
        counts[node * classCount + k] - counts[(child + 1) * classCount + k];
    }
    return middle;
  }
}

/** One tree on all the rows. A row of weight 0 is left out. */
export function growOnAllRows(
  set: TrainingSet,
  settings: GrowthSettings,
  random: Sfc32,
  rowWeights?: Float64Array,
): FlatTree {
  if (!rowWeights) return new TreeGrower(set, settings).grow(multiplicities(set), random);
  const [copies, masses] = [new Int32Array(set.size), new Float64Array(set.size)];
  set.distinctRow.forEach((distinct, row) => {
    copies[distinct] += Number(rowWeights[row] > 0);
    masses[distinct] += rowWeights[row];
  });
  return new TreeGrower(set, settings, masses).grow(copies, random);
}
