// Stands in for Node's own types, which are slow to load, until a cell needs more of them.

interface Console {
  log(...values: unknown[]): void;
  warn(...values: unknown[]): void;
  error(...values: unknown[]): void;
}

declare var console: Console; // eslint-disable-line no-var
declare const performance: { now(): number };
