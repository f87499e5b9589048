"""Reads the command line and checks the system before Qt is imported, since Qt would only abort."""

import sys
from pathlib import Path

from core.about import COMMAND, VERSION
from core.arguments import BAD_INPUT, Parser, write_utf8
from gui.system_libraries import missing_libraries_message


def run_window(arguments: list[str]) -> int:
    write_utf8()
    parser = Parser(
        prog=COMMAND,
        description="Open the window.",
        epilog=f"Other commands: '{COMMAND} report FILE' prints a fit, and '{COMMAND} self-test' checks the app.",
    )
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="data, a document or a lesson")
    parser.add_argument("--y", metavar="NAME", help="the column to explain, or log(NAME)")
    parser.add_argument("--x", metavar="NAME", action="append", default=[], help="a regressor; may be repeated")
    parser.add_argument("--version", action="version", version=f"{COMMAND} {VERSION}")
    options = parser.parse_args(arguments)
    if options.file is None and (options.y or options.x):
        parser.error("--y and --x need a FILE")
    if message := missing_libraries_message(needs_display=True):
        print(message, file=sys.stderr)
        return BAD_INPUT
    from gui.app import run

    return run(options.file, options.y, options.x)
