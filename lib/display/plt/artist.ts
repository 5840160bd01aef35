// What a plotting call adds to its axes.
import type { ColourBar, Key, Marks, Scale, View } from "../charts/plot";
import { asHandle } from "../handles";
import { type Label, textOf } from "./data";

/** What an artist needs of one axis. */
export interface Reach {
  values: ArrayLike<number>[];
  /** Values past which the axis gets no margin, such as the foot of a bar. */
  sticky?: number[];
  /** The axis counts rows or columns, so it has no tick between two of them. */
  isIndex?: boolean;
}

/** A drawing that no later change to the user's data affects. */
export interface Part {
  x?: Reach;
  y?: Reach;
  z?: Reach;
  /** Parts are drawn in ascending order of this, and otherwise in the order of their calls. */
  zorder: number;
  /** Its symbol in a legend. */
  key?: Key;
  /** In a legend, bars and error bars follow the other artists, as in matplotlib. */
  isListedLast?: boolean;
  bar?: ColourBar;
  /** It covers the axes, which then have no grid. */
  isBackdrop?: boolean;
  /** It may reach past the limits that it asks for. */
  mayOverflow?: boolean;
  /** The points, so that the figure can say how many of them it cannot show. */
  points?: [Float64Array, Float64Array];
  draw(view: View): Marks[];
}

/** Something drawn on axes. Pass it to `legend` or to `colorbar`. */
export class Artist {
  /** @internal */
  label?: string;
  /** @internal */
  isRemoved = false;
  /** @internal */
  part: Part;

  /** @internal */
  constructor(part: Part, label?: unknown) {
    this.part = part;
    if (label !== undefined) this.label = textOf(label);
    asHandle(this);
  }

  setLabel(label: Label): void {
    this.label = textOf(label);
  }

  getLabel(): string {
    return this.label ?? "";
  }

  /** Its colour, with which to draw something else to match. */
  getColor(): string {
    return this.part.key?.chosen?.color ?? "black";
  }

  remove(): void {
    this.isRemoved = true;
  }
}

export function canShow({ log }: Pick<Scale, "log">, value: number): boolean {
  return Number.isFinite(value) && (!log || value > 0);
}

/** The edge of a bar or an area. Zero is off the end of a logarithmic axis, and so is infinity on any. */
export function clamped(scale: Scale, value: number): number {
  if (canShow(scale, value) || Number.isNaN(value)) return value;
  return value > 0 ? scale.high : scale.low;
}

/** The value at a fraction of an axis's length, from the left or from the bottom. */
export function atFraction(view: View, channel: "x" | "y", fraction: number): number {
  return view[channel].value(
    channel === "x" ? fraction * view.width : (1 - fraction) * view.height,
  );
}

/** The stretches of indices below `count` at which the test holds, each as its start and its end. */
export function runsOf(count: number, holds: (i: number) => boolean): [number, number][] {
  const runs: [number, number][] = [];
  for (let i = 0; i < count; i++) {
    const start = i;
    while (i < count && holds(i)) i++;
    if (i > start) runs.push([start, i]);
  }
  return runs;
}
