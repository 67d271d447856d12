"""Jobs whose beginning a test can see, and whose end it decides."""

import os
import time


def held(folder, name):
    """Notes its process, then runs until the folder has a file `go`."""
    with (folder / "begun").open("a") as begun:
        begun.write(f"{name} {os.getpid()}\n")
    while not (folder / "go").exists():
        time.sleep(0.01)
    return name


def busy(cpu_seconds):
    until = time.process_time() + cpu_seconds
    while time.process_time() < until:
        pass


def importing():
    import a_module_that_is_not_there  # noqa: F401
