"""Plays a Python solution many times, each as if in a new interpreter.

The libraries in SNAKE_ORACLE_IMPORTS are loaded once, and a forked copy then plays a
case. Where there is no fork, an interpreter that was started ahead of need does.
With SNAKE_ORACLE_SHARED set, one process plays on until a case changes a library.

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
    import subprocess
    from typing import Any

DECLINED = 255
SPARES = 2
BINARY = getattr(os, "O_BINARY", 0)
IS_SHARED = "SNAKE_ORACLE_SHARED" in os.environ
STREAMS = ("stdin", "stdout", "stderr", "__stdin__", "__stdout__", "__stderr__")


class Channel:
    """One byte asks for a case, and one byte replies with its exit status."""

    def __init__(self, requests: str, replies: str) -> None:
        self.requests = os.open(requests, os.O_RDONLY | BINARY)
        self.replies = os.open(replies, os.O_WRONLY | BINARY)

    def wait_for_request(self) -> None:
        if not os.read(self.requests, 1):
            os._exit(0)

    def reply(self, status: int) -> None:
        os.write(self.replies, bytes([status]))

    def close(self) -> None:
        os.close(self.requests)
        os.close(self.replies)


class Solution:
    """Its file is read for each case, since the search for a fix changes it."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.text: bytes | None = None
        self.code = compile("", path, "exec")

    def reload(self) -> bool:
        """Returns whether the code has changed."""
        # A file object would write to many pages, and after a fork each of them faults.
        file = os.open(self.path, os.O_RDONLY | BINARY)
        text = os.read(file, os.fstat(file).st_size)
        os.close(file)
        if text == self.text:
            return False
        self.text = text
        try:
            self.code = compile(text, self.path, "exec", dont_inherit=True)
        except SyntaxError:
            self.code = compile("raise SystemExit(1)", self.path, "exec")
        return True

    def play(self) -> int:
        """Runs the code, then the visible steps of the interpreter's shutdown."""
        module = ModuleType("__main__")
        vars(module).update(__file__=self.path, __builtins__=builtins)
        sys.modules["__main__"] = module
        status = execute(self.code, vars(module))
        run_exit_handlers()
        flush_output()
        # Dropping the globals flushes the files that the solution left open.
        vars(module).clear()
        return status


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


def run_exit_handlers() -> None:
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()


def flush_output() -> None:
    for stream in (sys.stdout, sys.__stdout__, sys.stderr):
        try:
            if stream is not None:
                stream.flush()
        except ValueError:
            # The solution has closed it, or taken its buffer for another stream.
            pass


def names_in(code: CodeType) -> "set[str]":
    inner = [names_in(value) for value in code.co_consts if isinstance(value, CodeType)]
    return set(code.co_names).union(*inner)


def snapshot(code: CodeType) -> "list[tuple[Any, Any]]":
    """Each table or list of a library that the code can name, paired with a copy."""
    names = names_in(code)
    pending: list[Any] = [builtins, *map(sys.modules.get, names - {"__main__"})]
    seen: set[int] = set()
    pairs = []
    while pending:
        value = pending.pop()
        if id(value) in seen:
            continue
        seen.add(id(value))
        if isinstance(value, (dict, list, set)):
            pairs.append((value, value.copy()))
        elif hasattr(value, "__dict__"):
            members = vars(value)
            pairs.append((members, members.copy()))
            pending.extend(members[name] for name in names.intersection(members))
    return pairs


def play_until_a_library_changes(solution: Solution, channel: Channel) -> int:
    """Replies to each case but the last, whose status it returns."""
    descriptors = [os.dup(standard) for standard in range(3)]
    own_streams = {name: getattr(sys, name) for name in STREAMS}
    depth = sys.getrecursionlimit()
    # The handlers of a library that is never used would otherwise count as a change.
    run_exit_handlers()
    libraries = snapshot(solution.code)
    while True:
        if solution.reload():
            libraries = snapshot(solution.code)
        sys.stdin = open(0, closefd=False)  # noqa: SIM115
        sys.stdout = open(1, "w", closefd=False)  # noqa: SIM115
        sys.stderr = open(2, "w", 1, errors="backslashreplace", closefd=False)  # noqa: SIM115
        vars(sys).update(__stdin__=sys.stdin, __stdout__=sys.stdout)
        status = solution.play()

        # Ordinary solutions change these, so they are put back.
        vars(sys).update(own_streams)
        for standard, kept in enumerate(descriptors):
            os.dup2(kept, standard)
        sys.setrecursionlimit(depth)
        if any(now != before for now, before in libraries):
            return status
        channel.reply(status)
        channel.wait_for_request()


def load_libraries() -> None:
    """Each word is a module, a colon, and perhaps a name that is imported from it."""
    for word in os.environ.get("SNAKE_ORACLE_IMPORTS", "").split():
        module, member = word.split(":")
        try:
            __import__(module, fromlist=member.split())
        except Exception:  # noqa: BLE001, S110
            # The solution meets the same error by itself, at its own line.
            pass


def warm_up() -> None:
    """Fills the caches that reading and printing use, which each child would otherwise."""
    streams = sys.stdin, sys.stdout
    with open(__file__) as sys.stdin, open(os.devnull, "w") as sys.stdout:
        for _ in range(20):
            print(*map(len, input().strip().split()), len(sys.stdin.readline()))
            flush_output()
    sys.stdin, sys.stdout = streams


if sys.platform == "win32":
    import msvcrt

    def start_spare(solution: Solution) -> "tuple[subprocess.Popen[bytes], int]":
        """An interpreter that plays one case when a byte is written to the descriptor."""
        import subprocess

        waiting, signal = os.pipe()
        os.set_inheritable(waiting, True)
        handle = str(msvcrt.get_osfhandle(waiting))
        command = [sys.executable, "-W", "ignore", __file__, solution.path, handle]
        spare = subprocess.Popen(command, stdin=0, stdout=1, stderr=2, close_fds=False)
        os.close(waiting)
        return spare, signal

    def play_as_a_spare(solution: Solution, handle: str) -> None:
        if os.read(msvcrt.open_osfhandle(int(handle), os.O_RDONLY), 1):
            solution.reload()
            os._exit(solution.play())

    def serve(solution: Solution, channel: Channel) -> None:
        if IS_SHARED:
            channel.wait_for_request()
            channel.reply(play_until_a_library_changes(solution, channel))
        spares = [start_spare(solution) for _ in range(SPARES)]
        while True:
            channel.wait_for_request()
            spare, signal = spares.pop(0)
            os.write(signal, b"\n")
            status = spare.wait()
            os.close(signal)
            spares.append(start_spare(solution))
            channel.reply(status if 0 <= status < DECLINED else DECLINED)

else:

    def play_as_a_fork(solution: Solution, channel: Channel) -> int:
        if IS_SHARED:
            return play_until_a_library_changes(solution, channel)
        channel.close()
        if "numpy.random" in sys.modules:
            # Unlike Python's own generator, it would repeat itself in each fork.
            sys.modules["numpy.random"].seed()
        return solution.play()

    def serve(solution: Solution, channel: Channel) -> None:
        warm_up()
        if hasattr(gc, "freeze"):
            # A collection in the child would otherwise copy every page of the parent.
            gc.freeze()
        while True:
            channel.wait_for_request()
            solution.reload()
            child = os.fork()
            if child == 0:
                status = DECLINED
                try:
                    status = play_as_a_fork(solution, channel)
                finally:
                    os._exit(status)
            _, ending = os.waitpid(child, 0)
            channel.reply(os.WEXITSTATUS(ending) if os.WIFEXITED(ending) else DECLINED)


def main(path: str, *channel_names: str) -> None:
    sys.argv = [path]
    sys.path[0] = os.path.dirname(path)
    load_libraries()
    if "SNAKE_ORACLE_SHORTCUT" in os.environ:
        # The search for a fix reads no traceback, and one takes longer than a small game.
        sys.excepthook = lambda *_: None
    if sys.platform == "win32" and len(channel_names) == 1:
        play_as_a_spare(Solution(path), *channel_names)
    else:
        serve(Solution(path), Channel(*channel_names))


if __name__ == "__main__":
    main(*sys.argv[1:])
