import { randomUUID } from "node:crypto";
import type { Host, Output } from "../../lib/core/host";
import type { Kernel } from "./tslab";

/** The library's host inside a kernel. */
export function notebookHost(
  display: Kernel["display"],
  finishInCell: Host["finishInCell"],
  record: Host["record"],
): Host {
  function show(output: Output): (replacement: Output) => void {
    const id = randomUUID();
    display(output, id, false);
    return (replacement) => display(replacement, id, true);
  }
  function showStatus(): (status: Output) => void {
    const metadata = { psetbook: { status: true } };
    const replace = show({ data: {}, metadata });
    return ({ data }) => replace({ data, metadata });
  }
  return { show, showStatus, finishInCell, record };
}
