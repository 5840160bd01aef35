// Reductions that take in a lane's entries one after another.
import { allocateToFill } from "./block";
import { ownCopy } from "./own-copy";
import type { Lanes, Reducer } from "./reduce";

type Step = (soFar: number, x: number) => number;

// Both loops take four at a turn, after the odd ones, and keep the order within each lane.

function foldAlong(step: Step, first: number, lanes: Lanes, out: Float64Array): void {
  const { data, outer, length } = lanes;
  let lane = 0;
  let at = 0;
  for (; lane < outer % 4; lane++) {
    let soFar = first;
    for (const end = at + length; at < end; at++) soFar = step(soFar, data[at]);
    out[lane] = soFar;
  }
  for (; lane < outer; lane += 4, at += 3 * length) {
    let a = first,
      b = first,
      c = first,
      d = first;
    for (const end = at + length; at < end; at++) {
      a = step(a, data[at]);
      b = step(b, data[(at + length) | 0]);
      c = step(c, data[(at + 2 * length) | 0]);
      d = step(d, data[(at + 3 * length) | 0]);
    }
    out[lane] = a;
    out[lane + 1] = b;
    out[lane + 2] = c;
    out[lane + 3] = d;
  }
}

function foldAcross(step: Step, first: number, lanes: Lanes, out: Float64Array): void {
  const { data, length, inner } = lanes;
  out.fill(first);
  for (let base = 0, at = 0; base < out.length; base += inner) {
    const end = base + inner;
    let i = 0;
    for (const odd = Math.min(length, 4 + (length % 4)); i < odd; i++)
      for (let j = base; j < end; j++) out[j] = step(out[j], data[at++]);
    for (; i < length; i += 4, at += 3 * inner) {
      for (let j = base; j < end; j++, at++) {
        const half = step(step(out[j], data[at]), data[(at + inner) | 0]);
        out[j] = step(step(half, data[(at + 2 * inner) | 0]), data[(at + 3 * inner) | 0]);
      }
    }
  }
}

export function fold(first: number, step: Step): Reducer {
  let along: typeof foldAlong | undefined;
  let across: typeof foldAcross | undefined;
  return (lanes) => {
    const out = allocateToFill(lanes.outer * lanes.inner);
    const loop =
      lanes.inner === 1 ? (along ??= ownCopy(foldAlong)) : (across ??= ownCopy(foldAcross));
    loop(step, first, lanes, out);
    return out;
  };
}
