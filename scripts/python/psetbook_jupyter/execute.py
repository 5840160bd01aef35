"""Runs one notebook in place through nbconvert, and answers with the failure if there is one."""

import os
import sys

from .job import answer, end_with_caller, read_job
from .kernel import Kernel


def main() -> None:
    job = read_job()
    kernel = Kernel(job["kernelSpec"], job["folder"], os.path.dirname(job["notebook"]))
    end_with_caller(kernel.kill)
    # jsonschema's optional checker of durations is slow to import, and no notebook needs it.
    sys.modules.setdefault("isoduration", None)  # type: ignore[arg-type]
    try:
        # Importing nbconvert takes about as long as the kernel's start, so the two overlap.
        from .executor import execute

        failure = execute(job, kernel)
    finally:
        kernel.kill()
    answer(result={"failure": failure} if failure else {})
    # The kernel is gone, and nbclient's exit handlers would only wait for it.
    os._exit(0)


if __name__ == "__main__":
    main()
