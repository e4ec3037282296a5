"""Find the command that was asked for, run it, and turn a user's mistake into one message."""

from __future__ import annotations

import os
import sys
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

import simulator
from simulator.errors import MeleeLabError, suggestion
from ui.cli.streams import drop_unwritten, prepare_streams, reader_left, tell
from ui.cli.window import missing_qt, open_window

_MODULES = ("inspect", "odds", "analyse", "searches", "advice", "render", "convert")
"""Each has `register(app)`. The help lists commands in this order."""
_HOMES = {
    **dict.fromkeys(("check", "dice", "overlay"), "inspect"),
    **dict.fromkeys(("import", "roster"), "convert"),
    **{name: name for name in ("odds", "render")},
}
"""Where some commands are, so that running one of them need not load the others."""
_HELP = """A combat simulator for tabletop melee rules.

`meleelab [FILE]` opens the window on a scene, a saved fight, a map file or the last file.
The commands need no display, and each takes --help and --json."""


def dispatch(args: list[str]) -> int:
    """Run a command, and return the exit status."""
    prepare_streams()
    try:
        status = _run(args)
        sys.stdout.flush()
        return status
    except MeleeLabError as error:
        return _fail(str(error), 2)
    except (KeyboardInterrupt, typer.Abort):
        return 130
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        return 1 if reader_left(error) else _fail(f"{error.filename or 'The command could not finish'}: {cause}", 1)
    except ImportError as error:
        if message := missing_qt(error):
            return _fail(message, 1)
        raise
    except Exception as error:
        # Typer's usage errors have no public base class in every release that is supported.
        if not hasattr(error, "format_message"):
            raise
        command = "" if args[0].startswith("-") else f" {args[0].lower()}"
        return _fail(f"{error.format_message()} (see `meleelab{command} --help`)", 2)
    finally:
        drop_unwritten()


def _run(args: list[str]) -> int:
    name = args[0].lower()
    if name == "help":
        return _run([*args[1:2], "--help"])
    app = _app(() if name == "--version" else (_HOMES[name],) if name in _HOMES else _MODULES)
    if not name.startswith("-"):
        known = [_name_of(command) for command in app.registered_commands] + [
            group.name or "" for group in app.registered_groups
        ]
        if name not in known:
            if len(args) == 1 and os.path.isfile(args[0]):
                return open_window(Path(args[0]))
            return _fail(f'"{args[0]}" is not a command{suggestion(name, known)}', 2)
        args = [name, *args[1:]]
    status = typer.main.get_command(app).main(args, "meleelab", standalone_mode=False, obj=args)
    return status if isinstance(status, int) else 0


def _name_of(command: typer.models.CommandInfo) -> str:
    return command.name or typer.main.get_command_name(getattr(command.callback, "__name__", ""))


def _app(modules: tuple[str, ...]) -> typer.Typer:
    app = typer.Typer(
        help=_HELP,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["--help", "-h"], "max_content_width": 110},
    )
    app.callback()(_options)
    for module in modules:
        import_module(f"ui.cli.{module}").register(app)
    return app


def _version(asked: bool) -> None:
    if asked:
        print(f"Melee Lab {simulator.__version__} ({simulator.engine_build()} engine)")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version and the engine build.")
    ] = False,
) -> None:
    """The options that come before a command."""


def _fail(message: str, status: int) -> int:
    tell(message)
    return status
