// How many cores other programs leave free, judged by the time that they have used of late.
import os from "node:os";

/** The system counts time in ticks of 10 ms, so a shorter look says little. */
const SHORTEST_LOOK_MS = 100;

function look(): { at: number; cores: number; othersMs: number } {
  const cpus = os.cpus();
  const busyMs = cpus.reduce((total, { times }) => total + times.user + times.nice + times.sys, 0);
  const { user, system } = process.cpuUsage();
  return { at: performance.now(), cores: cpus.length, othersMs: busyMs - (user + system) / 1000 };
}

let last = look();
let free = Infinity;

/** At least 1, and Infinity until it is known. */
export function freeCores(): number {
  if (performance.now() - last.at < SHORTEST_LOOK_MS) return free;
  const now = look();
  const taken = (now.othersMs - last.othersMs) / (now.at - last.at);
  last = now;
  return (free = Math.max(1, Math.round(now.cores - taken)));
}
