"""Runs one notebook in place through nbconvert, and answers with the failure if there is one."""

import contextlib
import os
import signal
from pathlib import Path
from typing import Any

import nbformat
from jupyter_client import AsyncKernelManager
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbconvert.preprocessors import ClearOutputPreprocessor, ExecutePreprocessor
from nbformat import NotebookNode

from .job import answer, end_with_caller, read_job

KERNEL = "tslab"
MAX_OUTPUTS = 100_000
MAX_OUTPUT_BYTES = 100_000_000
# The longest path that a Unix socket may have on macOS, less the port's number.
MAX_SOCKET_PATH = 100


class TooMuchOutput(Exception):
    pass


class Executor(ExecutePreprocessor):
    cell_index: int | None = None
    output_bytes = 0

    def preprocess_cell(self, cell: NotebookNode, resources: Any, index: int) -> Any:
        self.cell_index, self.output_bytes = index, 0
        answer(progress=index)
        return super().preprocess_cell(cell, resources, index)

    def output(self, outs: list, msg: dict, display_id: str | None, cell_index: int) -> Any:
        self.output_bytes += len(msg["content"].get("text", ""))
        if len(outs) >= MAX_OUTPUTS or self.output_bytes > MAX_OUTPUT_BYTES:
            raise TooMuchOutput
        return super().output(outs, msg, display_id, cell_index)


def tidy(cell: NotebookNode) -> None:
    """Drops progress bars, and joins the pieces of a stream without reordering anything."""
    kept: list[NotebookNode] = []
    pieces: list[list[str]] = []
    for output in cell.outputs:
        if output.get("metadata", {}).get("psetbook", {}).get("status") or output.get("data") == {}:
            continue
        if not (output.output_type == "stream" and kept and kept[-1].get("name") == output.name):
            kept.append(output)
            pieces.append([])
        pieces[-1].append(output.get("text", ""))
    for output, texts in zip(kept, pieces):
        if output.output_type == "stream":
            output.text = "".join(texts)
    cell.outputs = kept


def make_manager(scratch: Path) -> AsyncKernelManager:
    manager = AsyncKernelManager(kernel_name=KERNEL, connection_file=str(scratch / "kernel.json"))
    # Kernels that start side by side can pick the same free port, but not the same file.
    if len(bytes(scratch / "k")) < MAX_SOCKET_PATH:
        manager.transport, manager.ip = "ipc", str(scratch / "k")
    return manager


def kill(manager: AsyncKernelManager) -> None:
    """Ends the kernel, and whatever its cells have started."""
    if group := getattr(manager.provisioner, "pgid", None):
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(group, signal.SIGKILL)


def run(notebook: NotebookNode, job: dict[str, Any]) -> dict[str, Any] | None:
    manager = make_manager(Path(job["notebook"]).parent)
    end_with_caller(lambda: kill(manager))
    executor = Executor(
        kernel_name=KERNEL,
        allow_errors=job["keepGoing"],
        interrupt_on_timeout=job["keepGoing"],
        # The plain `timeout` setting takes whole seconds only.
        timeout_func=lambda cell: job["timeout"],
        record_timing=False,
        # Outputs can lag far behind a cell's end on a busy machine, and none may be dropped.
        iopub_timeout=600,
        raise_on_iopub_timeout=True,
        startup_timeout=300,
    )
    try:
        executor.preprocess(notebook, {"metadata": {"path": job["folder"]}}, km=manager)
        return None
    except CellExecutionError as error:
        cause = f"{error.ename}: {error.evalue}"
    except CellTimeoutError:
        cause = f"The cell was stopped at the limit of {job['timeout']} s. --timeout raises it."
    except DeadKernelError:
        cause = "The kernel died."
    except TooMuchOutput:
        cause = f"The cell is past the limit of {MAX_OUTPUTS:,} outputs or {MAX_OUTPUT_BYTES // 10**6} MB."
    finally:
        kill(manager)
    return {"cell": executor.cell_index, "cause": cause}


def main() -> None:
    job = read_job()
    notebook = nbformat.read(job["notebook"], as_version=4)
    ClearOutputPreprocessor(remove_metadata_fields={"execution"}).preprocess(notebook, {})
    failure = run(notebook, job)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            tidy(cell)
    nbformat.write(notebook, job["notebook"])
    answer(result={"failure": failure} if failure else {})
    # The kernel is gone, and nbclient's exit handlers would only wait for it.
    os._exit(0)


if __name__ == "__main__":
    main()
