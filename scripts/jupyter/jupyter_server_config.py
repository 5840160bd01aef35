"""The settings of JupyterLab's server."""

import os
import threading
import time
from pathlib import Path

here = Path(__file__).parent
root = here.parents[1]
c = get_config()  # noqa: F821

c.ServerApp.ip = "127.0.0.1"
c.ZMQChannelsWebsocketConnection.limit_rate = False
c.MappingKernelManager.default_kernel_name = "tslab"
c.KernelSpecManager.allowed_kernelspecs = {"tslab"}
c.LabApp.extension_manager = "readonly"
c.LabApp.news_url = None
c.LabApp.check_for_updates_class = "jupyterlab.handlers.announcements.NeverCheckForUpdate"

c.ServerApp.extra_template_paths = [str(here / "templates")]
# The extension's entry is served as it is written, and its modules as they are compiled.
c.LabApp.extra_labextensions_path = [str(here), str(root / "dist/scripts/jupyter")]
macros = (root / "lib/display/macros.tex").read_text()
c.ServerApp.tornado_settings = {"page_config_data": {"psetbookMacros": macros}}


def exit_after_shutdown() -> None:
    """A request that arrives during shutdown leaves an idle thread, for which Python waits for ever."""
    threading.main_thread().join()
    time.sleep(5)
    os._exit(0)


threading.Thread(target=exit_after_shutdown, daemon=True).start()
