"""Records a model's replies as JSON Lines, and plays them back."""

import hashlib
import json
from collections import defaultdict, deque
from pathlib import Path
from threading import Lock

from pydantic import BaseModel, ValidationError

from rootward.llm.failures import Withheld
from rootward.llm.privacy import STAND_IN
from rootward.llm.question import Ending, Reply, Request
from rootward.util.documents import read_text
from rootward.util.errors import InputError
from rootward.util.output import RECORDING, append_to_file, check_outputs, is_stream

FORMAT = 1
_MAX_BYTES = 256 << 20


class _Line(BaseModel):
    format: int
    voter: int
    prompt: str
    reply: str
    input_tokens: int = 0
    output_tokens: int = 0
    ending: Ending = "whole"


def as_sent(request: Request) -> dict[str, object]:
    sampling = request.sampling._asdict() if request.sampling else {}
    return {"instructions": request.instructions, "prompt": request.prompt, "schema": request.schema, **sampling}


class Recorder:
    """Adds to the file, so that replies that were paid for are never lost."""

    def __init__(self, path: Path, model: str) -> None:
        self._path, self._model, self._lock = path, model, Lock()
        check_outputs({RECORDING: path})
        if path.is_file() and not is_stream(path):
            Player(path)
        self._write("")

    def add(self, request: Request, voter: int, reply: Reply) -> None:
        line = {"format": FORMAT, "model": self._model, "voter": voter} | as_sent(request) | {"reply": reply.text}
        line |= {"input_tokens": reply.input_tokens, "output_tokens": reply.output_tokens, "ending": reply.ending}
        self._write(json.dumps(line) + "\n")

    def _write(self, text: str) -> None:
        with self._lock:
            append_to_file(self._path, RECORDING.name, text.encode(), RECORDING.is_private)


class Player:
    """A reply is found by its prompt's data, so a recording outlives a change in the instructions."""

    def __init__(self, path: Path) -> None:
        self._replies: defaultdict[bytes, deque[Reply]] = defaultdict(deque)
        self._lock = Lock()
        self.is_masked = False
        for number, text in enumerate(read_text(path, _MAX_BYTES).split("\n"), 1):
            if not text.strip():
                continue
            try:
                line = _Line.model_validate(json.loads(text))
            except (ValidationError, ValueError, RecursionError):
                hint = "give a file that --model-record wrote"
                raise InputError("this is not a recorded reply", str(path), number, hint) from None
            if line.format > FORMAT:
                raise InputError(
                    f"recording format {line.format} is newer than this rootward", str(path), number, "upgrade it"
                )
            self.is_masked = self.is_masked or STAND_IN.search(line.prompt) is not None
            self._replies[_key(line.prompt, line.voter)].append(
                Reply(line.reply, line.input_tokens, line.output_tokens, 0, line.ending)
            )

    def play(self, request: Request, voter: int) -> Reply:
        """Replies to one prompt come in their order, and the last one stays."""
        with self._lock:
            if not (replies := self._replies.get(_key(request.prompt, voter))):
                raise Withheld(
                    "the recording lacks some of the questions; give the input and options that it was made with"
                )
            return replies.popleft() if len(replies) > 1 else replies[0]


def _key(prompt: str, voter: int) -> bytes:
    return hashlib.sha256(f"{voter} {prompt}".encode(errors="replace")).digest()
