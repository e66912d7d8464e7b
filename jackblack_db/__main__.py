"""Starting and ending the process."""

import gc
import os
import signal
import sys
import threading

_ALLOCATIONS_BETWEEN_COLLECTIONS = 500_000
_INTERRUPTED = 130


def main() -> None:
    # Importing SQLAlchemy makes many objects and no garbage. Collecting during the import would
    # waste a tenth of a short command's time.
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    # Nothing here needs BLAS's threads, which NumPy would start and spin on every core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        # The imports are inside the `try`, so that even an early Ctrl-C shows no traceback.
        from jackblack_db.core.interrupts import never_lose_an_interrupt, stop_if_interrupted

        never_lose_an_interrupt()
        try:
            from jackblack_db.cli import console
            from jackblack_db.cli.main import run

            console.set_up()
            exit_code = run(sys.argv[1:])
        finally:
            # An interrupt can resurface as any other error, such as a failed import.
            stop_if_interrupted()
    except KeyboardInterrupt:
        exit_code = _INTERRUPTED
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if exit_code == _INTERRUPTED and threading.active_count() > 1:
        # Python would wait for a thread that is compiling. Our own output is always flushed.
        os._exit(exit_code)
    # This spares the collection that Python makes as it exits.
    gc.freeze()
    sys.exit(exit_code)


if __name__ == "__main__":
    main()
