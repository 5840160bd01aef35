// Reductions that take in a lane's entries one after another.
import { allocateToFill } from "./block";
import { ownCopy } from "./own-copy";
import type { Lanes, Reducer } from "./reduce";

type Step = (soFar: number, x: number) => number;

function foldAlong(step: Step, first: number, { data, length }: Lanes, out: Float64Array): void {
  for (let lane = 0, at = 0; lane < out.length; lane++) {
    let soFar = first;
    for (const end = at + length; at < end; at++) soFar = step(soFar, data[at]);
    out[lane] = soFar;
  }
}

function foldAcross(step: Step, first: number, lanes: Lanes, out: Float64Array): void {
  const { data, length, inner } = lanes;
  out.fill(first);
  for (let base = 0, at = 0; base < out.length; base += inner) {
    for (let i = 0, end = base + inner; i < length; i++)
      for (let j = base; j < end; j++) out[j] = step(out[j], data[at++]);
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
