// A thread of the pool: it takes the job's trees one at a time until none is left.
import { type MessagePort, workerData } from "node:worker_threads";
import { baggedTreeMaker } from "../bootstrap";
import { NEXT_TREE, REPLIES, type Reply, type Request } from "./pool";

const port: MessagePort = workerData;

port.on("message", ({ id, job, counters }: Request) => {
  if (Atomics.load(counters, NEXT_TREE) >= job.seeds.length) return;
  const growTree = baggedTreeMaker(job);
  for (let index; (index = Atomics.add(counters, NEXT_TREE, 1)) < job.seeds.length;) {
    port.postMessage({ id, index, tree: growTree(index) } satisfies Reply);
    Atomics.add(counters, REPLIES, 1);
    Atomics.notify(counters, REPLIES);
  }
});
