"""The `orbis` command."""

import gc
import os
import sys


def run() -> None:
    # Start-up makes many objects and frees next to none, so collecting then, and at exit, is wasted time.
    gc.set_threshold(200_000)
    # Or pydantic would search every installed package for plugins, of which this program uses none.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    from orbis_cli.cli.main import main

    status = main(sys.argv[1:])
    gc.freeze()
    sys.exit(status)


if __name__ == "__main__":
    run()
