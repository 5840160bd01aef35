"""nbconvert's executor, on a kernel that is already starting."""

import contextlib
import signal
import sys
from importlib.util import find_spec, module_from_spec
from pathlib import Path
from queue import Empty
from typing import Any

import nbformat
import zmq
from jupyter_client import AsyncKernelClient, AsyncKernelManager, LocalProvisioner
from nbclient.exceptions import DeadKernelError
from nbformat import NotebookNode

from .job import answer
from .kernel import Kernel

# These packages would import every exporter, with Jinja and Pygments. Their modules do not need that.
for package in ["nbconvert", "nbconvert.preprocessors"]:
    sys.modules[package] = module_from_spec(find_spec(package))

from nbconvert.preprocessors.execute import ExecutePreprocessor  # noqa: E402

MAX_OUTPUTS = 100_000
MAX_OUTPUT_BYTES = 100_000_000
#: How long a cell that is past its time may take to obey the interrupt.
GRACE_SECONDS = 5


class Stop(Exception):
    """Ends the run at this cell. Without a cause, the cell's error is the cause."""


class Client(AsyncKernelClient):
    def start_channels(self) -> None:
        self.context.setsockopt(zmq.RECONNECT_IVL, 5)
        super().start_channels(stdin=False, hb=False, control=False)

    async def wait_for_ready(self, timeout: float | None = None) -> None:
        """Waits until outputs arrive, without the 0.2 s of silence that the inherited one awaits."""
        while await self.is_alive():
            self.kernel_info()
            with contextlib.suppress(Empty):
                await self.get_shell_msg(timeout=1)
                await self.get_iopub_msg(timeout=0.05)
                return
        raise DeadKernelError


class Executor(ExecutePreprocessor):
    cell_index: int | None = None
    output_bytes = 0
    is_late = False
    #: After a stub, errors may be its consequences, so the caller judges them.
    has_met_stub = False

    def __init__(self, job: dict[str, Any], kernel: Kernel) -> None:
        # Outputs can lag far behind a cell's end on a busy machine, and none may be dropped.
        super().__init__(
            allow_errors=True, record_timing=False, iopub_timeout=600, raise_on_iopub_timeout=True
        )
        self.job, self.kernel = job, kernel
        self.too_late = (
            f"The cell was stopped at the limit of {job['timeout']} s. --timeout raises it."
        )
        signal.signal(signal.SIGALRM, self.stop_late_cell)

    def stop_late_cell(self, *_: Any) -> None:
        """A run that goes on needs its kernel, so it first tries an interrupt."""
        may_go_on = self.job["keepGoing"] and not self.is_late
        self.is_late = True
        self.kernel.send(signal.SIGINT if may_go_on else signal.SIGKILL)

    def preprocess_cell(self, cell: NotebookNode, resources: Any, index: int) -> None:
        if cell.cell_type != "code":
            return
        self.cell_index, self.output_bytes, self.is_late = index, 0, False
        answer(progress=index)
        signal.setitimer(signal.ITIMER_REAL, min(self.job["timeout"], 1e8), GRACE_SECONDS)
        try:
            super().preprocess_cell(cell, resources, index)
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
        error = next((out for out in cell.outputs if out.output_type == "error"), None)
        if self.is_late and not self.job["keepGoing"]:
            raise Stop(self.too_late)
        if error and self.is_late:
            error.evalue = self.too_late
            error.traceback[:1] = [self.too_late]
        if error and error.ename == "Unanswered" and self.job["allowUnanswered"]:
            self.has_met_stub = True
        goes_on = self.job["keepGoing"] or self.has_met_stub
        if error and not goes_on and not self.is_expected(cell, error):
            raise Stop

    def is_expected(self, cell: NotebookNode, error: NotebookNode) -> bool:
        tags = cell.metadata.get("tags", [])
        return "raises-exception" in tags and error.ename not in self.job["neverExpected"]

    def output(self, outs: list, msg: dict, display_id: str | None, cell_index: int) -> Any:
        self.output_bytes += len(msg["content"].get("text", ""))
        if len(outs) >= MAX_OUTPUTS or self.output_bytes > MAX_OUTPUT_BYTES:
            limit = f"{MAX_OUTPUTS:,} outputs or {MAX_OUTPUT_BYTES // 10**6} MB"
            raise Stop(f"The cell is past the limit of {limit}.")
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


def run(notebook: NotebookNode, job: dict[str, Any], kernel: Kernel) -> dict[str, Any] | None:
    manager = AsyncKernelManager(client_factory=Client)
    manager.load_connection_info(kernel.connection)
    manager.provisioner = LocalProvisioner()
    manager.provisioner.process = kernel.process
    executor = Executor(job, kernel)
    try:
        executor.preprocess(notebook, {}, km=manager)
        return None
    except Stop as stop:
        cause = str(stop)
    except DeadKernelError:
        cause = executor.too_late if executor.is_late else "The kernel died."
    return {"cell": executor.cell_index, "cause": cause}


def execute(job: dict[str, Any], kernel: Kernel) -> dict[str, Any] | None:
    notebook = nbformat.read(job["notebook"], as_version=4)
    failure = run(notebook, job, kernel)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            tidy(cell)
    # A JavaScript string may hold half of an emoji, which UTF-8 cannot.
    text = (
        nbformat.v4.writes(notebook).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    )
    Path(job["notebook"]).write_text(f"{text}\n")
    return failure
