// @algorithm for Network
// One step of each stochastic optimiser: it moves the parameters by the gradient, in place.
import type { Entries } from "./activations";

export type Step = (parameters: Entries, gradient: Entries) => void;

/**
 * Added to every slope. Without it, the running means of a unit that has gone dead would decay into
 * subnormal numbers, with which arithmetic is many times slower.
 */
const TRICKLE = 1e-20;

const BETA_1 = 0.9;
const BETA_2 = 0.999;
const EPSILON = 1e-8;

/** Adam (Kingma and Ba, 2015). */
export function adam(size: number, learningRate: number): Step {
  const [means, squares] = [new Float64Array(size), new Float64Array(size)];
  let steps = 0;
  return (parameters, gradient) => {
    steps++;
    const rate = (learningRate * Math.sqrt(1 - BETA_2 ** steps)) / (1 - BETA_1 ** steps);
    adamStep(parameters, gradient, means, squares, rate);
  };
}

function adamStep(
  parameters: Entries,
  gradient: Entries,
  means: Float64Array,
  squares: Float64Array,
  rate: number,
): void {
  for (let at = 0; at < parameters.length; at++) {
    const slope = gradient[at] + TRICKLE;
    const mean = (means[at] = BETA_1 * means[at] + (1 - BETA_1) * slope);
    const square = (squares[at] = BETA_2 * squares[at] + (1 - BETA_2) * slope * slope);
    parameters[at] -= (rate * mean) / (Math.sqrt(square) + EPSILON);
  }
}

/** Stochastic gradient descent with Nesterov's momentum. */
export function sgd(size: number, learningRate: number, momentum: number): Step {
  const velocities = new Float64Array(size);
  return (parameters, gradient) => {
    for (let at = 0; at < parameters.length; at++) {
      const push = learningRate * (gradient[at] + TRICKLE);
      velocities[at] = momentum * velocities[at] - push;
      parameters[at] += momentum * velocities[at] - push;
    }
  };
}
