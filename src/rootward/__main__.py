"""Starts the `rootward` command. It imports the rest only once Ctrl-C is handled."""

import _thread
import os
import signal
import sys
import time

_GRACE = 2
"""Seconds that a stopped command has to clean up. It may be waiting for a thread that waits for a model or a device."""
_SLOW_TO_CLEAN_UP = (["lab"], ["bench"])
"""These undo a fault or take a lab down, and get as long as they need."""


class _Interrupt(KeyboardInterrupt):
    """Python kills itself with SIGINT at exit if a plain KeyboardInterrupt ever left an `exec`, as in a dataclass."""


class _Stop:
    """Ctrl-C, SIGTERM and SIGHUP all unwind the stack, which ends the workers and removes half-written files."""

    def __init__(self) -> None:
        self.signal = 0
        self._raised_at: float | None = None

    def handle(self, number: int, _frame: object) -> None:
        self.signal = number
        if self._raised_at is None:
            self._raised_at = time.monotonic()
            if sys.argv[1:2] not in _SLOW_TO_CLEAN_UP:
                _thread.start_new_thread(self._exit_after_grace, ())
            raise _Interrupt
        # `timeout` and a closing terminal send their signal twice. A later one is from a user who will not wait.
        if time.monotonic() - self._raised_at > 1:
            os._exit(128 + number)

    def _exit_after_grace(self) -> None:
        time.sleep(_GRACE)
        os._exit(128 + self.signal)

    def end(self) -> None:
        """Nothing is left to unwind, so a signal from now on ends the process at once."""
        self._raised_at = self._raised_at or float("-inf")

    def unraisable(self, report: "sys.UnraisableHookArgs") -> None:
        """Python drops an exception that is raised in a finalizer, and imports run many of those."""
        if not self.signal:
            sys.__unraisablehook__(report)
        elif report.exc_type is _Interrupt:
            self._raised_at = None
            _thread.start_new_thread(_thread.interrupt_main, (signal.Signals(self.signal),))


def main() -> None:
    stop = _Stop()
    try:
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) is not signal.SIG_IGN:  # As under nohup.
                signal.signal(number, stop.handle)
        sys.unraisablehook = stop.unraisable
        from rootward.cli.main import main as run

        run()
    except BaseException:  # Of any class: an extension that is interrupted as it loads raises an error of its own.
        if not stop.signal:
            raise
    finally:
        stop.end()
    if stop.signal:
        sys.exit(128 + stop.signal)


if __name__ == "__main__":
    main()
