"""One diagnosis's dealings with a model: its budgets, the checking of each answer, and the account of both."""

import time
from collections import Counter
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from threading import Condition
from typing import TypeVar

from rootward.llm.answer import answer_in
from rootward.llm.client import CONCURRENCY, Client
from rootward.llm.failures import ModelError, Skipped, TooLong, Withheld
from rootward.llm.options import SECONDS, TOKENS
from rootward.llm.privacy import Mask
from rootward.llm.question import A, Question, Refusal, Reply, Request, request_for
from rootward.model.diagnosis import Diagnosis, Hypothesis, ModelUse, Rejection, SwarmVote
from rootward.util.text import counted

T = TypeVar("T")
R = TypeVar("R")

_MAX_REJECTED = 12
"""So many rejected replies, and none accepted."""
_MAX_LISTED = 50


class LlmSession:
    def __init__(
        self,
        client: Client,
        progress: Callable[[str], None] = lambda doing: None,
        seconds: float = SECONDS,
        tokens: int = TOKENS,
        everywhere: bool = False,
    ) -> None:
        """The user's budgets, if any, replace these."""
        options = client.options
        self.everywhere, self.name, self.progress = everywhere or options.everywhere, options.name, progress
        self._client, self._changed = client, Condition()
        self._seconds = seconds if options.seconds is None else options.seconds
        self._budget = tokens if options.tokens is None else options.tokens
        self._began: float | None = None
        self._deadline = self._due = float("inf")
        self._names: set[str] | None = set() if client.masks else None
        self._replies: list[Reply] = []
        self._requests = self._accepted = self._set_aside = 0
        self._ended = 0.0
        self._is_over = False
        self._rejected: list[Rejection] = []
        self.troubles: list[str] = []
        self.contributions: list[str] = []
        self.hypotheses: list[Hypothesis] = []
        self.narrative: str | None = None
        self.draft: str | None = None
        self.votes: list[SwarmVote] = []
        self._spent_by: Counter[int] = Counter()

    def know_names(self, names: Iterable[str | None]) -> None:
        """For the mask to hide."""
        if self._names is not None:
            whole = {name.lower() for name in names if name}
            self._names |= whole | {host for name in whole if not (host := name.partition(".")[0]).isdecimal()}

    def end_within(self, seconds: float, reserve: float = 0) -> None:
        """`reserve` is what the caller needs after the last reply. An earlier deadline stands."""
        self._due = min(self._due, time.monotonic() + seconds)
        self._deadline = min(self._deadline, time.monotonic() + seconds - min(1, seconds / 4) - reserve)

    @property
    def tokens_left(self) -> int:
        return self._budget - sum(reply.input_tokens + reply.output_tokens for reply in self._replies)

    def tokens_left_to(self, voter: int, share: float) -> int:
        """Of one swarm's share of the budget."""
        return int(self._budget * share) - self._spent_by[voter]

    @property
    def seconds_left(self) -> float:
        """The model's time runs from its first question."""
        now = time.monotonic()
        return min((now if self._began is None else self._began) + self._seconds, self._deadline) - now

    @property
    def is_past_the_deadline(self) -> bool:
        return time.monotonic() > self._due

    @property
    def may_ask(self) -> bool:
        """False once nothing more can come of it. A caller may then spare itself the making of questions."""
        return not self._is_over

    def ask(self, question: Question[A], check: Callable[[A], R]) -> R | None:
        """What `check` makes of the answer. It raises Refusal if any claim fails, and then none of them counts."""
        mask = Mask(self._names)
        try:
            reply = self._reply_to(question, mask)
        except ModelError as failure:
            self._is_over |= not isinstance(failure, TooLong | Withheld)
            self.warn(f"{'the model was not asked' if isinstance(failure, Skipped) else 'the model failed'}: {failure}")
            return None
        try:
            result = check(answer_in(reply, question.shape, mask))
        except Refusal as refusal:
            self.reject(question.subject, str(refusal))
            return None
        with self._changed:
            self._accepted += 1
        return result

    def each(self, work: Callable[[T], R], items: Iterable[T]) -> list[R]:
        """Concurrently, with the results in order."""
        with ThreadPoolExecutor(CONCURRENCY) as pool:
            return list(pool.map(work, items))

    def reject(self, subject: str, why: str) -> None:
        self._rejected.append(Rejection(subject=plain(subject), why=plain(why)))

    def warn(self, trouble: str) -> None:
        with self._changed:
            if trouble not in self.troubles:
                self.troubles.append(trouble)

    def _reply_to(self, question: Question[A], mask: Mask) -> Reply:
        if not self._accepted and len(self._rejected) >= _MAX_REJECTED:
            raise Skipped(f"none of its first {_MAX_REJECTED} replies held")
        with self._changed:
            self._began = time.monotonic() if self._began is None else self._began
        if self.seconds_left <= 0:
            raise Skipped("its time was up")
        tokens, failure = question.tokens, TooLong("a question is too long")
        while request := request_for(question, mask.hide, tokens):
            try:
                return self._within_tokens(request, question.voter or 0)
            except TooLong as error:
                tokens, failure = request.tokens * 2 // 3, error
        raise failure

    def _within_tokens(self, request: Request, voter: int) -> Reply:
        most = request.tokens + self._client.max_reply_tokens
        with self._changed:
            self._changed.wait_for(lambda: not self._set_aside or self._set_aside + most <= self.tokens_left)
            if most > self.tokens_left:
                raise Skipped(f"the budget of {self._budget:,} tokens was reached (--max-tokens)")
            self._set_aside += most
        reply, was_sent = None, True
        try:
            self.progress(f"asking {self.name} ({counted(len(self._replies), 'reply', 'replies')} so far)")
            reply = self._client.send(request, voter, time.monotonic() + self.seconds_left)
            return reply
        except Skipped:
            was_sent = False
            raise
        finally:
            with self._changed:
                self._set_aside -= most
                self._requests += was_sent
                self._replies += [reply] if reply else []
                self._spent_by[voter] += reply.input_tokens + reply.output_tokens if reply else 0
                self._ended = time.monotonic()
                self._changed.notify_all()

    def use(self) -> ModelUse:
        costs = [reply.cost for reply in self._replies]
        return ModelUse(
            name=self.name,
            mode="everywhere" if self.everywhere else "unsure",
            questions=self._requests,
            replies=len(self._replies),
            accepted=self._accepted,
            rejected=sorted(self._rejected, key=lambda each: (each.subject, each.why))[:_MAX_LISTED],
            input_tokens=sum(reply.input_tokens for reply in self._replies),
            output_tokens=sum(reply.output_tokens for reply in self._replies),
            largest_prompt=max((reply.input_tokens for reply in self._replies), default=0),
            cost_usd=None if None in costs else round(sum(filter(None, costs)), 6),
            seconds=round(max(self._ended - (self._began or self._ended), 0), 2),
            swarms=len(self.votes),
            contributions=list(dict.fromkeys(self.contributions))[:_MAX_LISTED],
            hypotheses=self.hypotheses[:_MAX_LISTED],
            narrative=self.narrative,
            draft=self.draft,
            votes=self.votes,
        )

    def warnings(self) -> list[str]:
        troubles = list(self.troubles)
        if refused := len(self._replies) - self._accepted:
            replies = counted(len(self._replies), "reply", "replies")
            cut = sum(reply.ending == "cut" for reply in self._replies)
            why = f" ({cut:,} ran out of tokens, so raise --max-reply-tokens)" if cut else ""
            troubles.append(f"{refused:,} of the model's {replies} did not hold{why}")
        return [f"{trouble}; the rules decided instead" for trouble in troubles]

    def attach_usage(self, diagnosis: Diagnosis) -> Diagnosis:
        return replace(diagnosis, model=self.use(), warnings=diagnosis.warnings + self.warnings())


def plain(text: str, longest: int = 300) -> str:
    """A model's words, fit to be shown."""
    return " ".join(text[: 4 * longest].split())[:longest]
