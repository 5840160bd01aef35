let given: Set<string> | undefined;

export function warn(message: string): void {
  if (given?.has(message)) return;
  given?.add(message);
  console.warn(`Warning: ${message}`);
}

/** Runs work that repeats itself, such as the folds of a search, and gives each warning once. */
export function withoutRepeatedWarnings<T>(work: () => T): T {
  if (given) return work();
  const end = (): void => void (given = undefined);
  given = new Set();
  // An interrupt skips `finally`.
  queueMicrotask(end);
  try {
    return work();
  } finally {
    end();
  }
}
