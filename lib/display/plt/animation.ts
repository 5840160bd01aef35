// A page cannot move, so an animation is run to its end and shows its last frame.
import { range } from "../../array/vector";
import type { Figure } from "./figure";

export interface AnimationOptions {
  /** The number of frames, or the value to pass for each. */
  frames: number | Iterable<unknown>;
  /** Further arguments for the function. */
  fargs?: readonly unknown[];
  /** Called before the first frame. */
  initFunc?: () => unknown;
}

/**
 * Calls `draw` for each frame, and returns the figure, which then shows the last one.
 * @example
 * plt.FuncAnimation(plt.figure(), (k) => plt.plot([0, k]), { frames: 3 });
 */
export function FuncAnimation<Frame = number>(
  figure: Figure,
  draw: (frame: Frame, ...more: never[]) => unknown,
  { frames, fargs = [], initFunc }: AnimationOptions,
): Figure {
  figure.makeCurrent();
  initFunc?.();
  for (const frame of typeof frames === "number" ? range(frames) : frames)
    draw(frame as Frame, ...(fargs as never[]));
  return figure;
}
