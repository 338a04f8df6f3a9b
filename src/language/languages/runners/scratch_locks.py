"""Lets `multiprocessing` work under confinement. It is run as Python starts.

Its locks and shared memory live in /dev/shm, where all of the user's programs keep
theirs, so a solution is not let in. This keeps them in the scratch folder instead.
"""

import os
import sys

if sys.platform == "linux" and "TMPDIR" in os.environ:
    import _multiprocessing  # type: ignore[import-not-found]
    import contextlib
    import fcntl
    import select
    import termios
    import threading
    import time
    from multiprocessing import context, heap

    SCRATCH = os.environ["TMPDIR"]
    RECURSIVE = 0
    # Half of what a pipe holds, and the same as on macOS.
    MOST = 32767

    class Semaphore:
        """What `_multiprocessing.SemLock` does, as a FIFO with a byte for each unit."""

        SEM_VALUE_MAX = MOST
        handle: int
        name: "str | None"

        def __init__(
            self, kind: int, value: int, maxvalue: int, name: str, unlink: bool
        ) -> None:
            os.mkfifo(SCRATCH + name)
            self._open(kind, maxvalue, name)
            os.write(self.handle, bytes(min(value, MOST)))
            if unlink:
                remove(name)
                self.name = None

        def _open(self, kind: int, maxvalue: int, name: str) -> None:
            self.kind, self.maxvalue, self.name = kind, maxvalue, name
            self._fifo = open(SCRATCH + name, "r+b", buffering=0)  # noqa: SIM115
            self.handle = self._fifo.fileno()
            os.set_blocking(self.handle, False)
            self._times_held, self._holder = 0, 0

        @classmethod
        def _rebuild(cls, _: int, kind: int, maxvalue: int, name: str) -> "Semaphore":
            """The same semaphore, in a process that was spawned."""
            semaphore = cls.__new__(cls)
            semaphore._open(kind, maxvalue, name)
            return semaphore

        def acquire(self, block: bool = True, timeout: "float | None" = None) -> bool:
            is_held_already = self.kind == RECURSIVE and self._is_mine()
            if not is_held_already and not self._take(timeout if block else 0):
                return False
            self._times_held += 1
            self._holder = threading.get_ident()
            return True

        def _take(self, timeout: "float | None") -> bool:
            started = time.monotonic()
            while not self._fifo.read(1):
                left = None if timeout is None else started + timeout - time.monotonic()
                if left is not None and left <= 0:
                    return False
                select.select([self.handle], [], [], left)
            return True

        def release(self) -> None:
            if self.kind == RECURSIVE and not self._is_mine():
                raise AssertionError("the lock is not this thread's to release")
            if self.kind != RECURSIVE and self._get_value() >= self.maxvalue:
                raise ValueError("semaphore or lock released too many times")
            self._times_held -= 1
            if self.kind != RECURSIVE or self._times_held == 0:
                os.write(self.handle, bytes(1))

        __enter__ = acquire

        def __exit__(self, *_: object) -> None:
            self.release()

        def _count(self) -> int:
            return self._times_held

        def _is_mine(self) -> bool:
            return self._times_held > 0 and self._holder == threading.get_ident()

        def _get_value(self) -> int:
            waiting = fcntl.ioctl(self.handle, termios.FIONREAD, bytes(4))
            return int.from_bytes(waiting, sys.byteorder)

        def _is_zero(self) -> bool:
            return self._get_value() == 0

        def _after_fork(self) -> None:
            self._times_held = 0

    def open_memory(name: str, flags: int, mode: int = 0o600) -> int:
        return os.open(SCRATCH + name, flags, mode)

    def remove(name: str) -> None:
        os.unlink(SCRATCH + name)

    vars(_multiprocessing).update(SemLock=Semaphore, sem_unlink=remove)
    with contextlib.suppress(ImportError):  # It is new in Python 3.8.
        vars(__import__("_posixshmem")).update(shm_open=open_memory, shm_unlink=remove)
    heap.Arena._dir_candidates = []  # type: ignore[attr-defined]
    # The judge's Python forks. From 3.14 the default is a server, which needs a socket.
    vars(context._default_context)["_default_context"] = context.ForkContext()
