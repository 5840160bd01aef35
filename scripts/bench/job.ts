// What every contestant is given and gives back. peers.py and peers.R follow the same contract.

/**
 * Prepares a job, which is not timed, and gives the call that is. That call gives the way to sum up
 * its result in one number, which again is not timed.
 */
export type Prepare<Input> = (input: Input) => () => () => number;

/** The function `name` of jobs/MODULE.ts, or of jobs/MODULE.py. */
export interface Work {
  module: string;
  name: string;
  input: unknown;
}

export interface Job extends Work {
  tool: string;
  threads: number;
  repeats: number;
}

export interface Result {
  /** The first call, and then each repeat. */
  seconds: number[];
  /** The whole process's, with its data, up to the end of the first call. */
  peakBytes?: number;
  summary?: number;
}

/** One line of the table. */
export interface Row {
  /** What `npm run bench -- NAME` chooses it by, beside its group's name. */
  name: string;
  title: string;
  peers: string[];
  measure(tool: string): Promise<Result>;
}
