// `ax.xaxis` and `ax.spines`.
import type { TickOptions } from "./axis";
import type { Data } from "./data";
import type { Frame } from "./frame";

export class AxisHandle {
  /** @internal */
  constructor(
    private readonly frame: Frame,
    private readonly channel: "x" | "y",
  ) {}

  setTicks(ticks: Data, labels?: Data | TickOptions, options?: TickOptions): void {
    this.frame[this.channel].setTicks("setTicks", [ticks, labels, options]);
  }

  setTicklabels(labels: Data, options?: TickOptions): void {
    this.frame[this.channel].setTickLabels("setTicklabels", [labels, options]);
  }

  setVisible(visible: boolean): void {
    this.frame.decoration.hidden[this.channel] = !visible;
  }

  grid(visible = true): void {
    this.frame.decoration.grid[this.channel] = visible;
  }

  /** "top" and "bottom" move the x axis. Other positions have no effect. */
  setTicksPosition(position: string): void {
    if (this.channel === "x") this.frame.decoration.hasTicksOnTop = position === "top";
  }

  tickTop(): void {
    this.setTicksPosition("top");
  }

  tickBottom(): void {
    this.setTicksPosition("bottom");
  }

  /** It has no effect: an axis's name stands beside its ticks. */
  readonly setLabelPosition: (position: string) => void = () => {};
}

const SPINE: { setVisible(visible: boolean): void; setColor(color: string): void } = {
  setVisible() {},
  setColor() {},
};
export const SPINES: Record<string, typeof SPINE> = {
  left: SPINE,
  right: SPINE,
  top: SPINE,
  bottom: SPINE,
};
