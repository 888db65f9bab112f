"""The `lastmove` command."""

import signal
import sys

from . import _native


def main() -> int:
    """Run the command on this process's arguments, and return its exit code."""
    # The command handles Ctrl-C itself, and Python's handler would only note it.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_command(["lastmove", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
