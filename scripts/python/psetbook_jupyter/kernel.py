"""The kernel's process, started with the standard library alone so that it need wait for nothing."""

import contextlib
import json
import os
import signal
import subprocess

CHANNELS = ["shell", "iopub", "stdin", "control", "hb"]


class Kernel:
    def __init__(self, spec_file: str, folder: str, scratch: str) -> None:
        # Kernels that start side by side can pick the same free port, but not the same file.
        self.connection = {
            "transport": "ipc",
            "ip": os.path.join(scratch, "k"),
            "key": os.urandom(16).hex(),
            "signature_scheme": "hmac-sha256",
            **{f"{channel}_port": port for port, channel in enumerate(CHANNELS, 1)},
        }
        connection_file = os.path.join(scratch, "kernel.json")
        with open(connection_file, "w") as file:
            json.dump(self.connection, file)
        with open(spec_file) as file:
            spec = json.load(file)
        self.process = subprocess.Popen(
            [word.replace("{connection_file}", connection_file) for word in spec["argv"]],
            cwd=folder,
            env=os.environ | spec["env"],
            stdin=subprocess.DEVNULL,
            start_new_session=True,
        )

    def send(self, number: signal.Signals) -> None:
        """Signals the kernel, and whatever its cells have started."""
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, number)

    def kill(self) -> None:
        self.send(signal.SIGKILL)
