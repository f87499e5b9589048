"""Chooses between the window and a command."""

import sys
from pathlib import Path


def main() -> int:
    sys.path.insert(0, str(Path(__file__).resolve().parent))  # installed, core and gui sit inside a package
    arguments = sys.argv[1:]
    if arguments[:1] == ["report"]:
        from core.cli import run_report

        return run_report(arguments[1:])
    from gui.start import run_window

    return run_window(arguments)


if __name__ == "__main__":
    sys.exit(main())
