"""A model that is ready to be asked. It paces the requests of every diagnosis, and keeps their total cost."""

import json
import random
import sys
import time
from threading import BoundedSemaphore, Lock
from typing import Protocol, Self

from rootward.llm.failures import ModelError, Skipped, TooLong, TransientError, Withheld
from rootward.llm.options import ModelOptions
from rootward.llm.question import Reply, Request
from rootward.llm.recording import Player, Recorder, as_sent
from rootward.util.errors import InputError, require_extra
from rootward.util.text import printable

CONCURRENCY = 8
_TRIES = 3
_FIRST_WAIT = 0.5
_REST = 60
"""Seconds for which a model that failed is left alone."""


class Sender(Protocol):
    max_reply_tokens: int

    def send(self, request: Request, seconds: float) -> Reply: ...

    def price(self, input_tokens: int, output_tokens: int) -> float | None: ...

    def close(self) -> None: ...


class Client:
    def __init__(self, options: ModelOptions, sender: Sender | None = None) -> None:
        """Raises InputError for whatever would make every request fail."""
        self.options = options
        if options.record and options.replay:
            raise InputError("--model-record and --model-replay exclude each other", hint="give one")
        self._player = Player(options.replay) if options.replay else None
        self._recorder = Recorder(options.record, options.name) if options.record else None
        self._sender = sender or (None if options.replay or options.show_prompts else _provider(options))
        self._slots, self._lock = BoundedSemaphore(CONCURRENCY), Lock()
        self._not_before = self._spent = 0.0
        self._has_answered = False
        self._outage: tuple[float, str] = (0, "")
        if options.cost is not None and self._sender and self._sender.price(1, 1) is None:
            self.close()
            raise InputError(f"the price of {options.name} is not known", hint="give --max-tokens, not --max-cost")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._sender:
            self._sender.close()

    @property
    def masks(self) -> bool:
        if self.options.mask is not None:
            return self.options.mask
        return self._player.is_masked if self._player else not self.options.is_on_this_machine

    @property
    def max_reply_tokens(self) -> int:
        return self._sender.max_reply_tokens if self._sender else 0

    def send(self, request: Request, voter: int, due: float) -> Reply:
        """`due` is on the monotonic clock. Raises Failure."""
        if self.options.show_prompts:
            shown = json.dumps(as_sent(request) | {"prompt": request.prompt.split("\n")}, ensure_ascii=False, indent=1)
            with self._lock:
                print("\n".join(map(printable, shown.split("\n"))), file=sys.stderr)
            raise Withheld("nothing was sent, because of --show-prompts")
        if self._player:
            return self._player.play(request, voter)
        assert self._sender
        with self._slots:
            reply = self._within_cost(self._sender, request, due)
        if self._recorder:
            self._recorder.add(request, voter, reply)
        return reply

    def _within_cost(self, sender: Sender, request: Request, due: float) -> Reply:
        """The most that a request can cost is set aside first, so that many at once cannot overrun the budget."""
        most = sender.price(request.tokens, sender.max_reply_tokens) or 0
        with self._lock:
            if self.options.cost is not None and self._spent + most > self.options.cost:
                raise Skipped("the budget of --max-cost was reached")
            self._spent += most
        cost = 0.0
        try:
            reply = self._with_retries(sender, request, due)
            cost, self._has_answered = reply.cost or 0, True
            return reply
        finally:
            with self._lock:
                self._spent += cost - most

    def _with_retries(self, sender: Sender, request: Request, due: float) -> Reply:
        failure: ModelError = Skipped("its time was up")
        for attempt in range(_TRIES):
            # A rate limit that one request meets holds them all back.
            while (wait := self._not_before - time.monotonic()) > 0 and self._not_before < due:
                time.sleep(wait)
            if time.monotonic() < self._outage[0]:
                raise ModelError(self._outage[1])
            if max(self._not_before, time.monotonic()) >= due:
                if wait > 0 and not attempt:
                    raise ModelError("it asked for a wait that is longer than its time")
                break
            try:
                return sender.send(request, due - time.monotonic())
            except TransientError as transient:
                failure, backoff = transient, _FIRST_WAIT * 2**attempt * random.uniform(1, 1.25)
                with self._lock:
                    self._not_before = max(self._not_before, time.monotonic() + max(transient.wait or 0, backoff))
            except ModelError as final:
                failure = final
                break
        # A model that has been answering is not down just because one diagnosis ran out of time.
        is_late = time.monotonic() >= due and self._has_answered
        if not isinstance(failure, Skipped | TooLong) and not is_late:
            self._outage = time.monotonic() + _REST, str(failure)
        raise failure


def _provider(options: ModelOptions) -> Sender:
    require_extra("--model", "llm", "pydantic_ai", "openai")
    from rootward.llm.provider import Provider

    return Provider(options.name, options.url, options.reply_tokens)
