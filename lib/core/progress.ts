import { host, type Output } from "./host";

const BAR_WIDTH = 24;
const REDRAW_MS = 100;

function bar(label: string, done: number, total: number): Output {
  const filled = "█".repeat(Math.floor((BAR_WIDTH * done) / total)).padEnd(BAR_WIDTH, "░");
  return { data: { "text/plain": `${label} ${filled} ${done}/${total}` } };
}

/**
 * Like `items.map(work)`, with a progress bar that updates in place and is gone at the end.
 *
 *     const fits = progress("Fitting", [0.1, 1, 10], (lambda) => ridge(X, y, { lambda }));
 */
export function progress<T, R>(
  label: string,
  items: Iterable<T>,
  work: (item: T, index: number) => R,
): R[] {
  const all = [...items];
  const status = host.showStatus();
  let drawnAt = -Infinity;
  const results = all.map((item, index) => {
    if (performance.now() - drawnAt >= REDRAW_MS) {
      status(bar(label, index, all.length));
      drawnAt = performance.now();
    }
    return work(item, index);
  });
  status({ data: {} });
  return results;
}
