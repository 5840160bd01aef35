// What the models need of a data frame.

/** danfo's frames have `column`, and polars' have `getColumn`. */
interface Frame {
  readonly columns: string[];
  readonly shape: number[] | { height: number };
  column?(name: string): unknown;
  getColumn?(name: string): unknown;
}

export function isFrame(X: unknown): X is Frame {
  const frame = X as Frame | undefined;
  return Array.isArray(frame?.columns) && typeof (frame.getColumn ?? frame.column) === "function";
}

export function frameHeight({ shape }: Frame): number {
  return Array.isArray(shape) ? shape[0] : shape.height;
}

export function columnOf(frame: Frame, name: string): unknown {
  return (frame.getColumn ?? frame.column)!.call(frame, name);
}
