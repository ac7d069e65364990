"""Processes that think for bots, at a lower priority than the service.

They are forked, so a game need not be importable. Forking is unsafe beside gRPC's threads, so a
fork server is split off before those start, and makes each worker when it is first needed.
"""

import os
import signal
import socket
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from typing import NoReturn

Work = Callable[[bytes, float], bytes]
# The lowest priority, since several workers together still compete with `Judge` for a core.
NICENESS = 19
# A worker that is this many seconds past its deadline has hung.
GRACE = 2.0


class Worker:
    def __init__(self, pid: int, descriptor: int) -> None:
        self.pid, self.connection = pid, Connection(descriptor)

    def kill(self) -> None:
        # A closed connection means that it has died, and its id may be another process's by now.
        with suppress(OSError):
            if not self.connection.poll():
                os.kill(self.pid, signal.SIGKILL)
        self.connection.close()


class Workers:
    def __init__(self, work: Work, count: int) -> None:
        """`work` takes a request, and the monotonic time by which to answer it."""
        self.work, self.free, self.lock = work, threading.Semaphore(count), threading.Lock()
        self.idle: list[Worker] = []
        self.is_closed = False
        self.start_fork_server()

    def run(self, request: bytes, deadline: float, last_moment: float) -> bytes | None:
        """The answer, or None if there is none by `last_moment`."""
        if not self.free.acquire(timeout=max(0, deadline - time.monotonic())):
            return None
        worker = None
        try:
            worker = self.take()
            worker.connection.send_bytes(b"%r " % deadline + request)
            if not worker.connection.poll(max(0, last_moment - time.monotonic())):
                threading.Thread(target=self.await_late, args=[worker], daemon=True).start()
                return None
        except OSError:
            if worker:
                worker.kill()
            self.free.release()
            return None
        return self.collect(worker)

    def await_late(self, worker: Worker) -> None:
        if worker.connection.poll(GRACE):
            self.collect(worker)
        else:
            worker.kill()
            self.free.release()

    def collect(self, worker: Worker) -> bytes | None:
        try:
            answer = worker.connection.recv_bytes()
            self.idle.append(worker)
            return answer
        except (EOFError, OSError):
            worker.connection.close()
            return None
        finally:
            self.free.release()

    def take(self) -> Worker:
        with self.lock:
            if self.is_closed:
                raise OSError("the service has stopped")
            while self.idle:
                # An idle worker sends nothing, so one that can be read from has died.
                if not (worker := self.idle.pop()).connection.poll():
                    return worker
                worker.connection.close()
            try:
                return self.new_worker()
            except OSError:
                self.stop_fork_server()
                self.start_fork_server()
                return self.new_worker()

    def new_worker(self) -> Worker:
        self.control.sendall(b"+")
        pid, descriptors, _, _ = socket.recv_fds(self.control, 32, 1)
        if not descriptors:
            raise OSError("the fork server has died")
        return Worker(int(pid), descriptors[0])

    def start_fork_server(self) -> None:
        self.control, theirs = socket.socketpair()
        self.control.settimeout(10)
        sys.stdout.flush()
        self.group = os.fork()
        if self.group == 0:
            self.control.close()
            run_and_exit(lambda: serve_forks(theirs, self.work))
        theirs.close()
        with suppress(OSError):
            os.setpgid(self.group, self.group)

    def stop_fork_server(self) -> None:
        self.control.close()
        with suppress(OSError):
            os.killpg(self.group, signal.SIGKILL)
        with suppress(OSError):
            os.waitpid(self.group, 0)

    def close(self) -> None:
        with self.lock:
            if not self.is_closed:
                self.is_closed = True
                self.stop_fork_server()
            while self.idle:
                self.idle.pop().connection.close()


def serve_forks(control: socket.socket, work: Work) -> None:
    os.setpgid(0, 0)
    os.nice(NICENESS)
    for number in signal.SIGINT, signal.SIGTERM:
        signal.signal(number, signal.SIG_DFL)
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    try:
        while control.recv(1):
            ours, theirs = socket.socketpair()
            if (pid := os.fork()) == 0:
                control.close()
                ours.close()
                run_and_exit(partial(serve_work, Connection(theirs.detach()), work))
            socket.send_fds(control, [b"%d" % pid], [ours.fileno()])
            ours.close()
            theirs.close()
    finally:
        # The service has ended, even if by SIGKILL. This ends the workers, hung ones too.
        os.killpg(os.getpid(), signal.SIGKILL)


def serve_work(connection: Connection, work: Work) -> None:
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    with suppress(EOFError, OSError):
        while True:
            deadline, _, request = connection.recv_bytes().partition(b" ")
            connection.send_bytes(work(request, float(deadline)))


def run_and_exit(task: Callable[[], None]) -> NoReturn:
    """A forked process must never return into its parent's code."""
    try:
        task()
    except BaseException:  # noqa: BLE001
        traceback.print_exc()
    finally:
        os._exit(0)
