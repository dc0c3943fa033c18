"""The `walkplot` command, which also runs as `python -m walkplot`."""

import os
import sys

from ._native import run_command

STANDARD_STREAMS = 3


def main() -> int:
    """Runs the command, which installs its own handlers for Ctrl-C and other signals, and returns its exit status."""
    # As in any Rust program, a closed standard stream is opened, so that no output file can take its descriptor.
    while (descriptor := os.open(os.devnull, os.O_RDWR)) < STANDARD_STREAMS:
        pass
    os.close(descriptor)
    return run_command(["walkplot", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
