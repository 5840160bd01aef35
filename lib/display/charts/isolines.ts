// The lines along which a grid has one value, by marching squares. d3-contour, which vega has, would
// take quadratic time to sort a noisy grid's rings into polygons.

export interface Lattice {
  x: Float64Array;
  y: Float64Array;
  /** z[i * x.length + j] is the value at x[j] and y[i]. */
  z: Float64Array;
}

/** `isRim` where a ring runs along the grid's edge or its missing values, and not along the level. */
export type Point = [x: number, y: number, isRim?: boolean];
export type Path = Point[];

/** 1 where z ≥ level. A border of nodes that are below it closes every ring. */
function markAbove(z: Float64Array, columns: number, level: number): Uint8Array {
  const above = new Uint8Array((columns + 2) * (z.length / columns + 2));
  for (let from = 0, to = columns + 3; from < z.length; to += 2) {
    for (let j = 0; j < columns; j++) above[to++] = z[from++] >= level ? 1 : 0;
  }
  return above;
}

/** The first corner of each cell that has corners on both sides of the level. */
function crossedCells(above: Uint8Array, width: number): number[] {
  const cells = [];
  for (let node = 0; node < above.length - width - 1; node++) {
    const count = above[node] + above[node + 1] + above[node + width] + above[node + width + 1];
    if (count > 0 && count < 4) cells.push(node);
  }
  return cells;
}

/** The outlines of where z ≥ level. Those of holes run the other way round. */
export function ringsOf({ x, y, z }: Lattice, level: number): Path[] {
  const width = x.length + 2;
  const above = markAbove(z, x.length, level);
  function nodeAt(node: number): [x: number, y: number, z: number] {
    const [i, j] = [Math.floor(node / width) - 1, (node % width) - 1];
    return [
      x[j],
      y[i],
      i < 0 || j < 0 || i === y.length || j === x.length ? NaN : z[i * x.length + j],
    ];
  }

  // The edge from a node to the next in its row is 2 · node, and to the next in its column 2 · node + 1.
  const [corners, sides] = [
    [0, 1, width + 1, width],
    [0, 3, 2 * width, 1],
  ];
  const next = new Map<number, number>();
  for (const node of crossedCells(above, width)) {
    const isAbove = corners.map((corner) => above[node + corner]);
    const isSaddle = isAbove[0] === isAbove[2] && isAbove[1] === isAbove[3];
    // At a saddle the mean of the four corners says which two are joined.
    const turn =
      isSaddle &&
      corners.reduce((total, corner) => total + nodeAt(node + corner)[2], 0) >= 4 * level
        ? 1
        : 3;
    for (let start = 0; start < 4; start++) {
      if (!isAbove[start] || isAbove[(start + 1) % 4]) continue;
      let end = (start + turn) % 4;
      while (isAbove[end] || !isAbove[(end + 1) % 4]) end = (end + turn) % 4;
      next.set(2 * node + sides[start], 2 * node + sides[end]);
    }
  }

  function crossing(edge: number): Point {
    const [a, b] = [nodeAt(edge >> 1), nodeAt((edge >> 1) + (edge % 2 ? width : 1))];
    const t = (level - a[2]) / (b[2] - a[2]);
    if (Number.isNaN(t)) return a[2] >= level ? [a[0], a[1], true] : [b[0], b[1], true];
    return [a[0] + t * (b[0] - a[0]), a[1] + t * (b[1] - a[1])];
  }
  const rings: Path[] = [];
  for (const first of next.keys()) {
    const ring = [crossing(first)];
    for (let edge = first, after; (after = next.get(edge)) !== undefined; edge = after) {
      next.delete(edge);
      ring.push(crossing(after));
    }
    rings.push(ring);
  }
  return rings;
}

/** The stretches of the rings that follow the level. */
export function withoutRims(rings: Path[]): Path[] {
  const paths: Path[] = [];
  for (const ring of rings) {
    const rim = ring.findIndex((point) => point[2]);
    paths.push([]);
    for (const point of rim < 0 ? ring : [...ring.slice(rim), ...ring.slice(1, rim)]) {
      if (!point[2]) paths.at(-1)!.push(point);
      else if (paths.at(-1)!.length > 0) paths.push([]);
    }
  }
  return paths.filter((path) => path.length > 1);
}
