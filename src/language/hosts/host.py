"""Plays a Python solution many times, forking a clean copy for each case.

Usage: host.py SOLUTION REQUESTS REPLIES
"""

import atexit
import builtins
import gc
import os
import sys
from types import CodeType, ModuleType

CANNOT_HOST = 255

# Importing these once has no effect that a solution could notice.
PRELOADABLE = {
    "array", "bisect", "collections", "copy", "dataclasses", "decimal", "enum",
    "functools", "heapq", "io", "itertools", "math", "operator", "pprint", "queue",
    "re", "string", "threading", "time", "typing",
}  # fmt: skip


def execute(code: CodeType, namespace: "dict[str, object]") -> int:
    try:
        exec(code, namespace)  # noqa: S102
    except SystemExit as stop:
        if stop.code is None or isinstance(stop.code, int):
            return (stop.code or 0) & 0xFF
        print(stop.code, file=sys.stderr)
        return 1
    except BaseException as error:  # noqa: BLE001
        sys.excepthook(type(error), error, error.__traceback__)
        return 1
    return 0


def flush_standard_output() -> None:
    for stream in (sys.stdout, sys.__stdout__):
        if stream is not None and not stream.closed:
            stream.flush()


def play(code: CodeType) -> int:
    """Runs the solution, then the visible steps of the interpreter's shutdown."""
    module = ModuleType("__main__")
    vars(module).update(__file__=code.co_filename, __builtins__=builtins)
    sys.modules["__main__"] = module
    status = execute(code, vars(module))
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    flush_standard_output()
    # Dropping the globals flushes the files that the solution left open.
    vars(module).clear()
    return status


def serve(solution: str, request_path: str, reply_path: str) -> None:
    with open(solution, "rb") as source:
        code = compile(source.read(), solution, "exec", dont_inherit=True)
    for name in PRELOADABLE.intersection(code.co_names):
        __import__(name)
    sys.argv = [solution]
    sys.path[0] = os.path.dirname(solution)
    requests = os.open(request_path, os.O_RDONLY)
    replies = os.open(reply_path, os.O_WRONLY)
    if hasattr(gc, "freeze"):
        # A collection in the child would otherwise copy every page of the parent.
        gc.freeze()

    while os.read(requests, 1):
        child = os.fork()
        if child == 0:
            status = CANNOT_HOST
            try:
                os.close(requests)
                os.close(replies)
                status = play(code)
            finally:
                os._exit(status)
        _, ending = os.waitpid(child, 0)
        status = os.WEXITSTATUS(ending) if os.WIFEXITED(ending) else CANNOT_HOST
        os.write(replies, bytes([status]))


if __name__ == "__main__":
    serve(*sys.argv[1:])
