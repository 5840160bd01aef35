// What tfjs needs in a notebook. It reaches into the engine's state, and the version is pinned.

interface Engine {
  state: { kernelDepth: number; gradientDepth: number; scopeStack: unknown[] };
  endScope(): void;
}

/** tfjs warns of its own speed and set-up, and a cell's warnings would be printed in the PDF. */
export function silenceTfjsWarnings(): void {
  const { warn } = console;
  console.warn = (...values) => {
    const [, , caller = ""] = new Error().stack!.split("\n");
    if (!caller.includes("/node_modules/@tensorflow/")) warn(...values);
  };
}

/**
 * Does what tfjs's `finally` blocks would have done, had an interrupt not skipped them. It would
 * otherwise think that it is inside an operation, and record no more gradients.
 */
export function recoverTfjs(): void {
  const { _tfengine: engine } = globalThis as { _tfengine?: Engine };
  if (!engine) return;
  engine.state.kernelDepth = engine.state.gradientDepth = 0;
  while (engine.state.scopeStack.length > 0) engine.endScope();
}
