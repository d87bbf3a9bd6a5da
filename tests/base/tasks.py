"""Tasks for the supervisor's tests: each yields something, then behaves in one particular way."""

import os
import signal
import socket
import sys
import threading
import time
from contextlib import suppress

from kktcheck.base.budget import OutOfTime, budget, check_time
from kktcheck.base.errors import InputError, Place


def act(name):
    yield os.getpid()
    yield from globals()[name]() or ()


def hold_the_gil():
    sum(range(10**15))


def count():
    yield from range(3)
    yield "x" * 3_000_000


def chatter():
    while True:
        yield 0


def half_write():
    def send_half(self, data):
        self.send(data[: len(data) // 2])
        hold_the_gil()

    socket.socket.sendall = send_half
    yield "never whole"


def abort():
    os.abort()


def get_killed():
    os.kill(os.getpid(), signal.SIGKILL)


def leave():
    os._exit(0)


def exhaust_memory():
    bytearray(1 << 60)


def overrun():
    with budget(-1):
        check_time()


def divide():
    yield 1 / 0


def yield_a_function():
    yield lambda: None


def refuse():
    raise InputError("unknown name 'z'", Place("p.yaml", 2, 5, "a: bz"))


def talk():
    print("from Python", flush=True)
    print("to stderr", file=sys.stderr, flush=True)
    os.write(1, b"from native code\n")


def recurse():
    def depth(n):
        return n and 1 + max(map(depth, [n - 1]))  # Through C, so that it needs real stack.

    yield depth(5000)
    yield len(str(10**5000))
    depth(10**6)


def wait_out_a_share():
    """As on a machine so busy that the search gets no turn."""
    with suppress(OutOfTime), budget(1000):
        while True:
            time.sleep(0.01)
            check_time()
    yield "wound up"


def fill_memory():
    hoard = [b"x" * 20_000_000 for _ in range(50)]
    yield len(hoard)
    time.sleep(1)


def use_some_memory():
    import numpy

    yield len(b"x" * 100_000_000), int((numpy.eye(300) @ numpy.eye(300)).sum())


def count_blas_threads():
    import numpy

    before = threading.active_count()
    numpy.eye(500) @ numpy.eye(500)
    yield len(os.listdir("/proc/self/task")) - before


def starve_flint():
    from flint import fmpz_mat

    fmpz_mat(20_000, 20_000)


def starve_gmp():
    from flint import fmpz

    fmpz(1) << 8_000_000_000


def starve_numpy():
    import numpy

    numpy.ones((12_000, 12_000))


def starve_z3():
    import z3

    z3.simplify(z3.BitVecVal(1, 4_000_000_000) - 2)
