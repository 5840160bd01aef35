"""The line to the psetbook command: a job comes in as JSON, and answers go out on descriptor 3."""

import json
import os
import signal
import sys
import threading
from collections.abc import Callable
from typing import Any

ANSWERS = 3


def answer(**message: Any) -> None:
    os.write(ANSWERS, (json.dumps(message) + "\n").encode())


def read_job() -> dict[str, Any]:
    os.set_inheritable(ANSWERS, False)
    return json.loads(sys.argv[1])


def end_with_caller(clean_up: Callable[[], None] = lambda: None) -> None:
    """Ends this process and its children when the caller closes stdin, or dies."""

    def watch() -> None:
        os.read(0, 1)
        try:
            clean_up()
        finally:
            os.killpg(0, signal.SIGKILL)

    threading.Thread(target=watch, daemon=True).start()
