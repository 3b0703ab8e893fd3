"""Runs the program in the folder given as the argument, once for each line of JSON on standard input."""

import io
import json
import os
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from importlib import import_module


def answer(main, request):
    os.environ.clear()
    os.environ.update(request["env"])
    sys.stdin = io.TextIOWrapper(io.BytesIO(bytes.fromhex(request["stdin"])))
    out = io.TextIOWrapper(io.BytesIO(), "utf-8")
    err = io.TextIOWrapper(io.BytesIO(), "utf-8")
    with chdir(request["folder"]), redirect_stdout(out), redirect_stderr(err):
        status = main(request["words"])
    modules = [module for name, module in sys.modules.items() if name.partition(".")[0] == "orbis_cli"]
    return {
        "status": status,
        "out": out.detach().getvalue().decode(),
        "err": err.detach().getvalue().decode(),
        "sources": [module.__file__ for module in modules],
    }


def serve(tree):
    sys.path.insert(0, tree)
    main = import_module("orbis_cli.cli.main").main
    requests = sys.stdin
    for line in requests:
        print(json.dumps(answer(main, json.loads(line))), flush=True)


if __name__ == "__main__":
    serve(sys.argv[1])
