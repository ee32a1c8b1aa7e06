"""Starts the script named by the first argument, for a fork server.

Taking the interpreter apart would be most of a short run's time, so a run that succeeds skips it.
"""

import atexit
import gc
import os
import sys
import types

script = types.ModuleType("__main__")
has_succeeded = False


def leave() -> None:
    """Runs after the script's own threads and exit handlers."""
    if has_succeeded:
        sys.stdout.flush()
        sys.stderr.flush()
        vars(script).clear()  # This closes any file that the script has left open.
        gc.collect()
        if sys.__stdout__ and sys.stdout is sys.__stdout__:
            sys.__stdout__.flush()  # A destructor may have printed.
        os._exit(0)


atexit.register(leave)
del sys.argv[0]
script.__file__ = sys.argv[0]
sys.modules["__main__"] = script
with open(script.__file__, "rb") as source:
    code = compile(source.read(), script.__file__, "exec")
# A script may import these after it reads. What is frozen is never collected, so no fork copies it.
for module in "bisect", "collections", "functools", "heapq", "itertools", "math":
    __import__(module)
# If a package has imported it at the start, every fork would have one seed.
sys.modules.pop("random", None)
if hasattr(gc, "freeze"):
    gc.freeze()
os.sched_yield()  # This tells the fork server that the interpreter has started.
try:
    exec(code, vars(script))  # noqa: S102
except SystemExit as stop:
    if stop.code is not None and (stop.code != 0 or not isinstance(stop.code, int)):
        raise
has_succeeded = True
