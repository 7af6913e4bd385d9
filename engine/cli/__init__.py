"""The `propwash` command. Each command imports what it needs itself, so that `--help` is quick."""

import gc
import os
import sys

from components.base.errors import CannotFlyError, InputError, InternalError

BAD_INPUT = 2
NO = 1
OUR_FAULT = 3


def main() -> None:
    # Our matrices are small, and idle BLAS threads spin on cores that drawing needs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Starting makes a million objects and little garbage; collecting took a fifth of its time.
    gc.set_threshold(100_000)
    # uv installs no bytecode, and with none kept every start would take three times as long.
    sys.dont_write_bytecode = False
    from components.base.errors import complain
    from components.base.storage import guard
    from engine.cli.commands import app
    from engine.cli.output import print_json

    guard.begin_command()
    try:
        app(prog_name="propwash")
    except InputError as error:
        complain(str(error))
        sys.exit(BAD_INPUT)
    except CannotFlyError as error:
        complain(str(error))
        if "--json" in sys.argv:
            print_json({"converged": False, "reason": str(error)})
        sys.exit(NO)
    except InternalError as error:
        complain(str(error))
        sys.exit(OUR_FAULT)
