// What is written past `process.stdout`: by a child process that inherits it, or by native code.
// It goes to files, since a pipe would fill while the kernel waits for the child.
import childProcess from "node:child_process";
import { subscribe } from "node:diagnostics_channel";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { watchChild } from "./interrupts";
import type { StreamName } from "./outbox";

export interface ChildOutput {
  /** Whether a cell has ever started a process that shares the kernel's output. */
  hasStarted: boolean;
  onStart(): void;
  /** What has been written since the last call. */
  read(name: StreamName): Uint8Array;
}

const STARTERS = ["spawn", "spawnSync", "execSync", "execFileSync", "fork"] as const;

/** `spawnSync` returns how the child ended, and the others throw it. */
function waitForChild(run: () => childProcess.SpawnSyncReturns<unknown>): unknown {
  const onEnd = watchChild();
  try {
    const result = run();
    if (result?.pid) onEnd(result.status, result.signal);
    return result;
  } catch (error) {
    const { status, signal } = error as childProcess.SpawnSyncReturns<unknown>;
    onEnd(status, signal);
    throw error;
  }
}

/** Call it before any other thread can open a file, which might take the descriptor 1. */
export function captureChildOutput(): ChildOutput {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "psetbook-output-"));
  const open = (name: StreamName): number => fs.openSync(path.join(folder, name), "a+");
  // The kernel's own descriptor 2 stays, for Node's last words and for TensorFlow's log.
  const stderr = open("stderr");
  fs.closeSync(1);
  const descriptors = { stdout: open("stdout"), stderr };
  fs.rmSync(folder, { recursive: true });

  const positions = { stdout: 0, stderr: 0 };
  const output: ChildOutput = {
    hasStarted: false,
    onStart() {},
    read(name) {
      const { size } = fs.fstatSync(descriptors[name]);
      // A shell's `> /dev/stdout` empties the file.
      const start = size < positions[name] ? 0 : positions[name];
      const bytes = Buffer.alloc(size - start);
      if (size > start) fs.readSync(descriptors[name], bytes, 0, bytes.length, start);
      positions[name] = size;
      return bytes;
    },
  };

  function redirected(stdio: unknown, isFork: boolean): unknown {
    if (stdio === "inherit") stdio = ["inherit", 1, 2, ...(isFork ? ["ipc"] : [])];
    if (!Array.isArray(stdio)) return stdio;
    return stdio.map((entry, k) => {
      const descriptor = entry === "inherit" ? k : (entry?.fd ?? entry);
      if (descriptor !== 1 && descriptor !== 2) return entry;
      output.hasStarted = true;
      return descriptor === 1 ? descriptors.stdout : stderr;
    });
  }

  subscribe("child_process", (started) =>
    (started as { process: childProcess.ChildProcess }).process.on("exit", watchChild()),
  );
  for (const name of STARTERS) {
    childProcess[name] = new Proxy(childProcess[name], {
      apply(start, self, args) {
        const at = args.findIndex((arg, k) => k > 0 && arg?.constructor === Object);
        const options = args[at] ?? {};
        const isFork = name === "fork";
        const stdio = options.stdio ?? (isFork && !options.silent ? "inherit" : undefined);
        if (stdio)
          args[at < 0 ? args.length : at] = { ...options, stdio: redirected(stdio, isFork) };
        output.onStart();
        return name.endsWith("Sync")
          ? waitForChild(() => Reflect.apply(start, self, args))
          : Reflect.apply(start, self, args);
      },
    }) as never;
  }
  return output;
}
