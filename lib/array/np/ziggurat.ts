// The layers of a ziggurat (Marsaglia and Tsang, 2000): 256 strips of equal area under a density.
import { lazy } from "../../core/lazy";

export interface Ziggurat {
  /** Where the tail begins. */
  edge: number;
  /** Each layer's width. Layer 0 is the base, with the tail counted in, and layer 1 is the top. */
  widths: Float64Array;
  /** The share of each layer's width that lies wholly under the density. */
  inside: Float64Array;
  /** The density at each layer's right edge. */
  heights: Float64Array;
}

function layers(
  edge: number,
  area: number,
  density: (x: number) => number,
  inverse: (height: number) => number,
): Ziggurat {
  const widths = new Float64Array(256);
  widths[0] = area / density(edge);
  widths[255] = edge;
  for (let i = 255; i > 1; i--) widths[i - 1] = inverse(area / widths[i] + density(widths[i]));
  const inside = widths.map((width, i) => (i === 0 ? edge : i === 1 ? 0 : widths[i - 1]) / width);
  const heights = widths.map((width, i) => (i === 0 ? 1 : density(width)));
  return { edge, widths, inside, heights };
}

export const gaussianLayers = lazy(() =>
  layers(
    3.654152885361009,
    0.004928673233974658,
    (x) => Math.exp(-(x * x) / 2),
    (y) => Math.sqrt(-2 * Math.log(y)),
  ),
);

export const exponentialLayers = lazy(() =>
  layers(
    7.69711747013105,
    0.003949659822581556,
    (x) => Math.exp(-x),
    (y) => -Math.log(y),
  ),
);
