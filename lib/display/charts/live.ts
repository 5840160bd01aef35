// A curve that grows while a loop runs.
import { setTimeout as sleep } from "node:timers/promises";
import { boolean, checkOptions } from "../../core/options";
import { Place, VEGA_LITE_TYPE } from "../figure";
import { plainText } from "../text";
import { isRecord, toList, toNumbers } from "../values";
import { lineLayer } from "./lines";
import { type Figure, FRAME_RULES, type FrameOptions } from "./plot";
import { extentOf, isLog } from "./scales";
import { draw } from "./show";
import { specsOf } from "./spec";

/** A number, or an array or tensor of one entry. */
type Reading = number | { shape: readonly number[] };

export interface LiveChart {
  /** Adds a point to the one curve, or to each of the named ones. x counts the calls from 1. */
  add(y: Reading | Record<string, Reading>): void;
  add(x: number, y: Reading | Record<string, Reading>): void;
}

const caller = "liveChart";
/** JupyterLab takes about this long to redraw. */
const REFRESH_MS = 400;
/** The picture for the PDF is drawn once the points have stopped for this long. */
const QUIET_MS = 100;

function numberOf(name: string, value: unknown): number {
  const list = toList(caller, name, value);
  if (list.length === 1 && value !== undefined) return toNumbers(caller, name, list, true)[0];
  throw new TypeError(`${caller}: ${name} must be one number.`);
}

/**
 * Makes a line chart that redraws as you add points, even in a loop that never awaits.
 * @example
 * const curve = liveChart({ xTitle: "epoch", yTitle: "loss" });
 * for (let epoch = 1; epoch <= 20; epoch++) curve.add({ train: 1 / epoch });
 */
export function liveChart({ ...options }: FrameOptions & { markers?: boolean } = {}): LiveChart {
  checkOptions(caller, options, { ...FRAME_RULES, markers: boolean });
  const place = new Place(options.caption);
  const curves = new Map<string | undefined, { x: number[]; y: number[] }>();
  let [calls, points, absent] = [0, 0, 0];
  let [nextRefresh, isDrawingDue] = [0, false];

  function figure(): Figure {
    const series = [...curves].map(([label, { x, y }]) => ({
      label,
      x: Float64Array.from(x),
      y: Float64Array.from(y),
    }));
    const [x, y] = (["x", "y"] as const).map((channel) =>
      extentOf(series.map((own) => own[channel])),
    );
    const layers =
      series.length > 0
        ? [lineLayer({ series, x, y, missing: [absent, points] }, options)]
        : [{ keys: [], missing: [absent, points] as [number, number], draw: () => [] }];
    return { plots: [{ caller, layers, options, defaults: { xTitle: "step", yTitle: "loss" } }] };
  }

  /** vega draws only when the loop pauses, but JupyterLab can draw a spec meanwhile. */
  function refresh(): void {
    const [start, now] = [performance.now(), figure()];
    const spec = JSON.parse(
      JSON.stringify(specsOf(now)(false), (_, value) =>
        typeof value === "string" ? plainText(value) : value,
      ),
    );
    place.replace({ data: { [VEGA_LITE_TYPE]: spec } });
    // However long the curve grows, refreshing takes at most a twentieth of the loop's time.
    nextRefresh = performance.now() + Math.max(REFRESH_MS, 20 * (performance.now() - start));
  }

  async function quiet(): Promise<void> {
    for (let seen = -1; seen < calls; await sleep(QUIET_MS)) seen = calls;
    isDrawingDue = false;
  }

  return {
    add(...args: unknown[]): void {
      const [x, y] = args.length > 1 ? [numberOf("x", args[0]), args[1]] : [calls + 1, args[0]];
      for (const [label, given] of isRecord(y) ? Object.entries(y) : [[undefined, y] as const]) {
        const value = numberOf(label ?? "y", given);
        points++;
        // A loss that diverges must not stop the loop. The chart says how many points it lacks.
        if (
          !Number.isFinite(x + value) ||
          (isLog(options, "x") && x <= 0) ||
          (isLog(options, "y") && value <= 0)
        ) {
          absent++;
          continue;
        }
        const curve = curves.get(label) ?? { x: [], y: [] };
        curves.set(label, curve);
        curve.x.push(x);
        curve.y.push(value);
      }
      calls++;
      if (performance.now() >= nextRefresh) refresh();
      if (isDrawingDue) return;
      isDrawingDue = true;
      place.fill(() => draw(figure()), quiet());
    },
  };
}
