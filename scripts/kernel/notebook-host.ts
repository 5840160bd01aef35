import { randomUUID } from "node:crypto";
import type { Host, Output } from "../../lib/core/host";
import type { CellRunner } from "./cell-runner";
import type { Outbox } from "./outbox";

/** The library's host inside a kernel. */
export function notebookHost(outbox: Outbox, runner: CellRunner, record: Host["record"]): Host {
  function show(output: Output): (replacement: Output) => void {
    const transient = { display_id: randomUUID() };
    const display = ({ data, metadata = {} }: Output, isUpdate: boolean): void =>
      outbox.display({ data, metadata, transient }, isUpdate);
    display(output, false);
    return (replacement) => display(replacement, true);
  }
  function showStatus(): (status: Output) => void {
    const metadata = { psetbook: { status: true } };
    const replace = show({ data: {}, metadata });
    return ({ data }) => replace({ data, metadata });
  }
  return {
    show,
    showStatus,
    finishInCell: (work) => runner.finishInCell(work),
    cellCount: () => runner.cellsStarted,
    record,
  };
}
