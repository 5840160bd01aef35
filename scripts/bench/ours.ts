// psetbook's side of one job, in a process of its own.
import type { Job, Prepare, Result } from "./job";

const job: Job = JSON.parse(process.env.PSETBOOK_BENCH_JOB!);
const work = module.require(`./jobs/${job.module}`)[job.name];

/** A piece of homework is timed whole, with the making of its data. */
const whole: Prepare<unknown> = (size) => () => {
  const answer: number = work(size);
  return () => answer;
};

const call = (job.module === "arrays" ? whole : (work as Prepare<unknown>))(job.input);
const result: Result = { seconds: [] };
for (let k = 0; k <= job.repeats; k++) {
  const start = performance.now();
  const sumUp = call();
  result.seconds.push((performance.now() - start) / 1000);
  result.peakBytes ??= 1024 * process.resourceUsage().maxRSS;
  if (k === job.repeats) result.summary = sumUp();
}
console.log(JSON.stringify(result));
