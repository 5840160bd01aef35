// Heavy packages load on first use, so that a notebook waits only for what it needs.

/** A function that makes its value on the first call and keeps it. */
export function lazy<T>(make: () => T): () => T {
  let made: { value: T } | undefined;
  return () => (made ??= { value: make() }).value;
}

export function lazyPackage<T>(name: string): () => T {
  return lazy(() => module.require(name) as T);
}
