// A lasting pool of threads that help the caller grow trees. The caller works too and never
// depends on a helper, so a fit is synchronous, can be interrupted, and does not wait for a start.
import { availableParallelism } from "node:os";
import path from "node:path";
import {
  MessageChannel,
  type MessagePort,
  receiveMessageOnPort,
  Worker,
} from "node:worker_threads";
import { baggedTreeMaker, type BaggingJob } from "../bootstrap";
import type { FlatTree } from "../flat-tree";

/** The entries of `Request.counters`. */
export const NEXT_TREE = 0;
export const REPLIES = 1;

export interface Request {
  id: number;
  job: BaggingJob;
  counters: Int32Array;
}

export interface Reply {
  id: number;
  index: number;
  tree: FlatTree;
}

/** Rows × trees below which a fit is over before a helper could join it. */
const MIN_SHARED_WORK = 20_000;
const MAX_THREADS = 16;

const helpers: MessagePort[] = [];
let requests = 0;
let cancelUnfinished = (): void => {};

function startHelper(): MessagePort {
  const { port1, port2 } = new MessageChannel();
  const options = { workerData: port2, transferList: [port2], env: {}, execArgv: [] };
  const worker = new Worker(path.join(__dirname, "helper.js"), options);
  // The caller grows whatever a failed helper leaves, and meets the same error if it is real.
  worker.on("error", () => helpers.splice(helpers.indexOf(port1), 1));
  worker.unref();
  return port1;
}

export function growInParallel(job: BaggingJob, threads = availableParallelism()): FlatTree[] {
  const total = job.seeds.length;
  const wanted =
    job.set.size * total < MIN_SHARED_WORK ? 0 : Math.min(threads, total, MAX_THREADS) - 1;
  while (helpers.length < wanted) helpers.push(startHelper());

  // An interrupt skips `finally`. The next fit, or the next turn of the event loop, then stops
  // the helpers by telling them that no tree is left.
  const counters = new Int32Array(new SharedArrayBuffer(8));
  cancelUnfinished();
  cancelUnfinished = canceller(counters, total);
  setImmediate(cancelUnfinished);
  const id = ++requests;
  for (const port of helpers.slice(0, wanted))
    port.postMessage({ id, job, counters } satisfies Request);

  const trees = new Array<FlatTree>(total);
  let missing = total;
  function collect(): void {
    for (const port of helpers) {
      for (let got; (got = receiveMessageOnPort(port));) {
        const reply: Reply = got.message;
        if (reply.id !== id) continue;
        trees[reply.index] = reply.tree;
        missing--;
      }
    }
  }

  const growTree = baggedTreeMaker(job);
  const start = performance.now();
  for (let index; (index = Atomics.add(counters, NEXT_TREE, 1)) < total; missing--) {
    trees[index] = growTree(index);
    collect();
  }
  // Each helper has at most one tree left, so one that is silent for this long has died.
  const patience = 100 + performance.now() - start;
  for (;;) {
    const replies = Atomics.load(counters, REPLIES);
    collect();
    if (missing === 0 || Atomics.wait(counters, REPLIES, replies, patience) === "timed-out") break;
  }
  return Array.from(trees, (tree, index) => tree ?? growTree(index));
}

/** Made out here so that the function holds on to the counters alone, not to the training set. */
function canceller(counters: Int32Array, total: number): () => void {
  return () => void Atomics.store(counters, NEXT_TREE, total);
}
