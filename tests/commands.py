"""Run the command line in this process."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout

from ui.cli import run


def call(*args):
    """The exit status, standard output and standard error."""
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        status = run([str(arg) for arg in args])
    return status, out.getvalue(), err.getvalue()


def printed(*args):
    status, out, err = call(*args)
    assert (status, err) == (0, "")
    return out


def answer(*args):
    return json.loads(printed(*args, "--json"))


def refusal(*args):
    """The one line that bad input gets."""
    status, out, err = call(*args)
    assert (status, out, err.count("\n")) == (2, "", 1), err
    return err
