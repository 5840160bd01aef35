// V8 lets dead arrays pile up until it collects its whole heap. A quick collection of the young
// objects frees a loop's temporaries while their memory is still in the cache. Without it, EM and
// mini-batch backpropagation take about three times as long.
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { lazy } from "../../core/lazy";

const BYTES_BETWEEN_COLLECTIONS = 2 ** 24;

const collector = lazy((): ((options: { type: "minor" }) => void) => {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  // With other flags than at the start, V8 would refuse all cached code.
  setFlagsFromString("--no-expose-gc");
  return collect;
});

/**
 * These are off during our collections. V8 would otherwise take the live arrays as a reason to mark
 * its whole heap, wait for helper threads, and free the memory too late for the next array to reuse.
 * With them on, Newton's method takes a fifth longer.
 */
const FEATURES = ["incremental-marking", "parallel-scavenge", "concurrent-array-buffer-sweeping"];
const [OFF, ON] = ["--no-", "--"].map((start) => FEATURES.map((name) => start + name).join(" "));

let allocated = 0;

/** To be called before this many bytes are taken outside V8's heap. */
export function makeRoom(bytes: number): void {
  allocated += bytes;
  if (allocated < BYTES_BETWEEN_COLLECTIONS) return;
  allocated = 0;
  setFlagsFromString(OFF);
  collector()({ type: "minor" });
  setFlagsFromString(ON);
}

/**
 * To be called before several arrays are made, with their total size. It moves any collection ahead
 * of them, because an array that lives through two is freed only by a slow, full collection.
 */
export function reserve(bytes: number): void {
  makeRoom(bytes);
  allocated -= bytes;
}
