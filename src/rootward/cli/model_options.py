"""The options of every command that can ask a language model."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from rootward.llm.options import SECONDS, TOKENS, ModelOptions
from rootward.util.errors import InputError

if TYPE_CHECKING:
    from rootward.llm.client import Client

_OPTIONS: dict[str, tuple[str, type, str | None, str]] = {
    "name": ("--model", str, "NAME", "Ask a language model: PROVIDER:MODEL. Without it, nothing is sent anywhere."),
    "url": ("--model-url", str, "URL", "The OpenAI-compatible server that has the model."),
    "everywhere": ("--model-everywhere", bool, None, "It makes every decision, not only where the rules are unsure."),
    "mask": ("--mask/--no-mask", bool, None, "Hide names and addresses.  [default: unless the model is on loopback]"),
    "show_prompts": ("--show-prompts", bool, None, "Print what would be sent on stderr, and send nothing."),
    "tokens": ("--max-tokens", int, "N", f"For one diagnosis.  [default: {TOKENS}]"),
    "reply_tokens": ("--max-reply-tokens", int, "N", "For one reply, with its reasoning."),
    "cost": ("--max-cost", float, "USD", "For the whole command."),
    "seconds": ("--model-seconds", float, "SECONDS", f"The model's time for one diagnosis.  [default: {SECONDS:g}]"),
    "record": ("--model-record", Path, "FILE", "Add every request and reply to this file."),
    "replay": ("--model-replay", Path, "FILE", "Take the replies from a recording, and send nothing."),
}
Command = Callable[..., None]


def takes_a_model(*without: str, **helps: str) -> Callable[[Command], Command]:
    """The command gets them all as one argument, `model`: a ModelOptions, or None."""
    names = [name for name in _OPTIONS if name not in without]

    def decorated(command: Command) -> Command:
        @wraps(command)
        def with_options(**given: Any) -> None:
            command(**given_apart(given))

        def given_apart(given: dict[str, Any]) -> dict[str, Any]:
            # A command that offers no mask asks only about an emulated network.
            model = _checked({"mask": False} | {name: given.pop(f"model_{name}") for name in names})
            return given | {"model": model}

        own = [each for each in inspect.signature(command).parameters.values() if each.name != "model"]
        parameters = [*own, *(_parameter(name, helps.get(name)) for name in names)]
        vars(with_options)["__signature__"] = inspect.Signature(parameters)
        with_options.__annotations__ = {each.name: each.annotation for each in parameters}
        return with_options

    return decorated


def _parameter(name: str, words: str | None) -> inspect.Parameter:
    flag, kind, metavar, usual = _OPTIONS[name]
    option = typer.Option(flag, metavar=metavar, help=words or usual, show_default=False)
    is_switch = kind is bool and "/" not in flag
    annotation = Annotated[kind if is_switch else kind | None, option]  # type: ignore[valid-type]
    default = False if is_switch else None
    return inspect.Parameter(f"model_{name}", inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


def _checked(given: dict[str, Any]) -> ModelOptions | None:
    if given.get("replay") and not given["name"]:
        given |= {"name": "the recording"}
    for name, value in given.items():
        flag = _OPTIONS[name][0].partition("/")[0]
        if value is not None and value is not False and not given["name"]:
            raise InputError(f"{flag} needs a model's name", hint="for example: --model openai:gpt-5-mini")
        if name in ("tokens", "reply_tokens", "cost", "seconds") and value is not None and not 0 < value <= 1e9:
            raise InputError(f"{flag} must be above 0, and at most a billion", hint="leave it out for the default")
    return ModelOptions(**given) if given["name"] else None


@contextmanager
def opened(model: ModelOptions | None) -> Iterator["Client | None"]:
    if model is None:
        yield None
        return
    from rootward.llm.client import Client

    with Client(model) as client:
        yield client
