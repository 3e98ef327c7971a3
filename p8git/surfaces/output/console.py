"""Printing a verdict or a failure, and choosing the exit status."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress

from p8git.core.errors import CannotJudge
from p8git.core.findings import Verdict
from p8git.core.text import printable
from p8git.surfaces.output import render, text

PASSED, BLOCKED, FAILED = 0, 1, 2


def show(verdict: Verdict, form: str = "text") -> int:
    print(text.render(verdict, text.wants_colour()) if form == "text" else render(verdict, form))
    return BLOCKED if verdict.blocked else PASSED


def describe(error: Exception) -> str:
    """One line about any failure, with secrets masked."""
    from p8git.checks.secrets.masking import mask

    if isinstance(error, CannotJudge):
        message = str(error)
    elif isinstance(error, OSError):
        message = ": ".join(map(str, filter(None, (error.filename, error.strerror or error))))
    else:
        message = f"internal error ({error!r}). Please report it; P8_DEBUG=1 shows where."
    return printable(mask(message))


def guarded(action: Callable[[], int], *, as_json: bool = False) -> int:
    """Run a command. This is the one place where an error becomes a message and status 2."""
    try:
        status = action()
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        _give_up_on_broken_streams()
        return FAILED
    except Exception as error:
        if isinstance(error.__cause__, KeyboardInterrupt):
            raise error.__cause__ from None
        if os.environ.get("P8_DEBUG"):
            raise
        message = describe(error)
        with suppress(OSError):
            print(f"p8: error: {message}", file=sys.stderr)
        if as_json:
            from p8git.surfaces.output.json import render_error

            with suppress(OSError):
                print(render_error(message))
        _give_up_on_broken_streams()
        return FAILED


def _give_up_on_broken_streams() -> None:
    """Else Python complains once more on its way out, and changes the exit status."""
    for name in ("stdout", "stderr"):
        try:
            getattr(sys, name).flush()
        except OSError:
            setattr(sys, name, None)
