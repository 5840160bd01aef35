/** For each query in turn, its k nearest rows, nearest first. */
export interface Neighbors {
  indices: Int32Array;
  squaredDistances: Float64Array;
}

export function roomForNeighbors(queries: number, k: number): Neighbors {
  return { indices: new Int32Array(queries * k), squaredDistances: new Float64Array(queries * k) };
}

/** The k nearest rows offered so far, in a heap with the farthest on top. Earlier rows win ties. */
export class Shortlist {
  private readonly distances: Float64Array;
  private readonly rows: Int32Array;

  constructor(readonly k: number) {
    this.distances = new Float64Array(k).fill(Infinity);
    this.rows = new Int32Array(k);
  }

  /** No row farther than this can enter. */
  get limit(): number {
    return this.distances[0];
  }

  offer(row: number, distance: number): void {
    if (this.isAfter(0, row, distance)) this.replaceTop(row, distance, this.k);
  }

  /** Writes the rows, nearest first, as those of one query, and starts afresh. */
  moveTo({ indices, squaredDistances }: Neighbors, query: number): void {
    const { k, rows, distances } = this;
    for (let last = k - 1; last >= 0; last--) {
      indices[query * k + last] = rows[0];
      squaredDistances[query * k + last] = distances[0];
      this.replaceTop(rows[last], distances[last], last);
      distances[last] = Infinity;
    }
  }

  clear(): void {
    this.distances.fill(Infinity);
  }

  private isAfter(place: number, row: number, distance: number): boolean {
    const own = this.distances[place];
    return own > distance || (own === distance && this.rows[place] > row);
  }

  private replaceTop(row: number, distance: number, size: number): void {
    const { rows, distances } = this;
    let place = 0;
    for (let child = 1; child < size; child = 2 * place + 1) {
      if (child + 1 < size && this.isAfter(child + 1, rows[child], distances[child])) child++;
      if (!this.isAfter(child, row, distance)) break;
      rows[place] = rows[child];
      distances[place] = distances[child];
      place = child;
    }
    rows[place] = row;
    distances[place] = distance;
  }
}
