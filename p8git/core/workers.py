"""Sharing work out among forked processes, which an interrupt ends at once."""

import signal
from collections.abc import Callable, Sequence
from contextlib import suppress
from multiprocessing import get_context
from multiprocessing.connection import Connection
from typing import TypeVar

from p8git.core.errors import CannotJudge

S = TypeVar("S")
R = TypeVar("R")


def in_parallel(work: Callable[[S], R], shares: Sequence[S]) -> list[R]:
    """The result for each share, from a process of its own. What one raises is raised here."""
    context = get_context("fork")
    readers: list[Connection] = []
    workers = []
    # Ctrl-C reaches the whole process group. The workers keep it blocked, and are killed from here.
    usual = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        try:
            for share in shares:
                reader, writer = context.Pipe(duplex=False)
                readers.append(reader)
                with writer:
                    worker = context.Process(target=_serve, args=(work, share, writer, readers))
                    worker.start()
                workers.append(worker)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, usual)
        answers = [reader.recv() for reader in readers]
    except EOFError:
        raise CannotJudge("one of p8's workers was killed. Is memory short?") from None
    finally:
        for worker in workers:
            worker.kill()
            worker.join()
        for reader in readers:
            reader.close()
    for answer in answers:
        if isinstance(answer, Exception):
            raise answer
    return answers


def _serve(work: Callable[[S], R], share: S, writer: Connection, readers: list[Connection]) -> None:
    for reader in readers:
        reader.close()  # or this process would wait for ever, should its parent be killed
    answer: R | Exception
    try:
        answer = work(share)
    except Exception as error:
        answer = error
    with suppress(BrokenPipeError):
        writer.send(answer)
