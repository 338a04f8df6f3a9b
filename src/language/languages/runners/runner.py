"""Plays a Python solution many times, forking a clean copy for each case.

Where there is no fork, each case gets an interpreter that was started ahead of need.
With SNAKE_ORACLE_SHORTCUT set, all cases share this process. That is several times
quicker, but less faithful, so no verdict rests on it.

Usage: runner.py SOLUTION REQUESTS REPLIES
"""

import atexit
import builtins
import gc
import os
import sys
from types import CodeType, ModuleType

# As `typing` has it, without the time that importing it takes.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

DECLINED = 255
SPARES = 2
BINARY = getattr(os, "O_BINARY", 0)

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


def load(
    solution: str, last: "tuple[bytes, CodeType] | None"
) -> "tuple[bytes, CodeType]":
    """Compiles the solution, unless it is as it was. The search for a fix changes it."""
    # A file object would write to many pages, and after a fork each of them faults.
    file = os.open(solution, os.O_RDONLY | BINARY)
    size = os.lseek(file, 0, os.SEEK_END)
    os.lseek(file, 0, os.SEEK_SET)
    text = os.read(file, size)
    os.close(file)
    if last and last[0] == text:
        return last
    code = compile(text, solution, "exec", dont_inherit=True)
    for name in PRELOADABLE.intersection(code.co_names):
        __import__(name)
    if last is None and hasattr(gc, "freeze"):
        # A collection in the child would otherwise copy every page of the parent.
        gc.freeze()
    return text, code


def warm_up() -> None:
    """Fills the caches that reading and printing use, which each child would otherwise."""
    streams = sys.stdin, sys.stdout
    with open(__file__) as sys.stdin, open(os.devnull, "w") as sys.stdout:
        for _ in range(20):
            print(*map(len, input().strip().split()), len(sys.stdin.readline()))
            flush_standard_output()
    sys.stdin, sys.stdout = streams


def statuses_in_one_process(solution: str) -> "Iterator[int]":
    """Plays each case here, and puts back what solutions commonly change."""
    descriptors = [os.dup(standard) for standard in range(3)]
    depth = sys.getrecursionlimit()
    # Printing a traceback takes longer than a small game.
    sys.excepthook = lambda *_: None
    loaded = None
    while True:
        for standard, kept in enumerate(descriptors):
            os.dup2(kept, standard)
        sys.stdin = open(0, closefd=False)  # noqa: SIM115
        sys.stdout = open(1, "w", closefd=False)  # noqa: SIM115
        sys.setrecursionlimit(depth)
        try:
            loaded = load(solution, loaded)
        except SyntaxError:
            yield 1
            continue
        yield play(loaded[1])


def statuses(solution: str, channel: "list[int]") -> "Iterator[int]":
    """Plays one case for each status that is asked for."""
    if sys.platform == "win32":
        spares = [start_spare(solution) for _ in range(SPARES)]
        while True:
            spare, signal = spares.pop(0)
            os.write(signal, b"\n")
            status = spare.wait()
            os.close(signal)
            spares.append(start_spare(solution))
            yield status if 0 <= status < DECLINED else DECLINED
    warm_up()
    loaded = None
    while True:
        try:
            loaded = load(solution, loaded)
        except SyntaxError:
            yield 1
            continue
        child = os.fork()
        if child == 0:
            status = DECLINED
            try:
                for descriptor in channel:
                    os.close(descriptor)
                status = play(loaded[1])
            finally:
                os._exit(status)
        _, ending = os.waitpid(child, 0)
        yield os.WEXITSTATUS(ending) if os.WIFEXITED(ending) else DECLINED


if sys.platform == "win32":
    import msvcrt

    if TYPE_CHECKING:
        import subprocess

    def start_spare(solution: str) -> "tuple[subprocess.Popen[bytes], int]":
        """An interpreter that plays one case when a byte is written to the descriptor."""
        import subprocess

        waiting, signal = os.pipe()
        os.set_inheritable(waiting, True)
        handle = str(msvcrt.get_osfhandle(waiting))
        command = [sys.executable, "-W", "ignore", __file__, solution, handle]
        spare = subprocess.Popen(command, stdin=0, stdout=1, stderr=2, close_fds=False)
        os.close(waiting)
        return spare, signal

    def play_when_asked(solution: str, handle: str) -> None:
        if os.read(msvcrt.open_osfhandle(int(handle), os.O_RDONLY), 1):
            os._exit(play(load(solution, None)[1]))


def main(solution: str, *channel_names: str) -> None:
    sys.argv = [solution]
    sys.path[0] = os.path.dirname(solution)
    if sys.platform == "win32" and len(channel_names) == 1:
        return play_when_asked(solution, *channel_names)
    requests = os.open(channel_names[0], os.O_RDONLY | BINARY)
    replies = os.open(channel_names[1], os.O_WRONLY | BINARY)
    if "SNAKE_ORACLE_SHORTCUT" in os.environ:
        played = statuses_in_one_process(solution)
    else:
        played = statuses(solution, [requests, replies])
    while os.read(requests, 1):
        os.write(replies, bytes([next(played)]))


if __name__ == "__main__":
    main(*sys.argv[1:])
