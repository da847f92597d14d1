"""Sends one request to a provider, through pydantic-ai."""

import asyncio
import os
import re
import warnings
from collections.abc import AsyncGenerator, Callable, Coroutine
from concurrent.futures import Future
from contextlib import aclosing, suppress
from threading import Thread
from typing import Any, TypeVar
from urllib.parse import urlsplit

import genai_prices
import httpx2
from pydantic_ai import exceptions
from pydantic_ai.direct import model_request
from pydantic_ai.messages import ModelRequest, ModelResponse, SystemPromptPart, UserPromptPart
from pydantic_ai.models import Model, ModelRequestParameters, infer_model
from pydantic_ai.output import OutputObjectDefinition
from pydantic_ai.settings import ModelSettings
from pydantic_ai.tools import ToolDefinition

from rootward.llm.failures import ModelError, TooLong, TransientError
from rootward.llm.question import Ending, Reply, Request
from rootward.util.errors import InputError

T = TypeVar("T")

KEY = "ROOTWARD_MODEL_KEY"
_SELF_HOSTED = ("local", "ollama", "vllm")
_ENDINGS: dict[str | None, Ending] = {"length": "cut", "content_filter": "declined"}
_ADVICE = {
    **dict.fromkeys((400, 422), ", so check that it takes a JSON schema, and replies as long as --max-reply-tokens"),
    **dict.fromkeys((401, 403), ", so check the key"),
    404: ", so check its name and address",
    429: ", a rate limit",
}
_WORTH_A_RETRY = (408, 409, 429)
"""With every 5xx, as in the providers' own clients."""
_REPLY_BYTES = 4 << 20
_BYTES_A_TOKEN = 256
"""A streamed reply wraps each token in an event of its own."""
_NAMING = "write PROVIDER:MODEL, as in openai:gpt-5-mini or ollama:qwen3, or give --model-url for a server of your own"


class Provider:
    def __init__(self, name: str, url: str | None, max_reply_tokens: int | None = None) -> None:
        self._model = _on_a_server(name, url) if url is not None else _of_a_provider(name)
        self._is_self_hosted = self._model.system in _SELF_HOSTED
        # A hosted model's reasoning counts as output. A server of one's own has a short context to share.
        self.max_reply_tokens = max_reply_tokens or (2000 if self._is_self_hosted else 6000)
        # max_tokens binds only a server that obeys it. Not every provider takes a client of ours, so we use its own.
        if http := getattr(self._model.provider, "_own_http_client", None):
            http.event_hooks["response"].append(self._limit_size)
        # A provider that cannot turn its own retries off says so with every request.
        warnings.filterwarnings("ignore", category=exceptions.UnsupportedSettingWarning)
        # So does one whose model takes no temperature. Its swarms still differ in order and partition.
        warnings.filterwarnings("ignore", message="Sampling parameters")
        self._loop = asyncio.new_event_loop()
        self._thread = Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._run_soon(self._model.__aenter__).result()

    def close(self) -> None:
        async def closed() -> None:
            await self._model.__aexit__(None, None, None)
            await self._loop.shutdown_asyncgens()

        with suppress(TimeoutError):
            self._run_soon(closed).result(2)
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def price(self, input_tokens: int, output_tokens: int) -> float | None:
        """By the price list that comes with pydantic-ai."""
        if self._is_self_hosted:
            return 0
        usage = genai_prices.Usage(input_tokens=input_tokens, output_tokens=output_tokens)
        try:
            return float(
                genai_prices.calc_price(usage, self._model.model_name, provider_id=self._model.system).total_price
            )
        except LookupError:
            return None

    def send(self, request: Request, seconds: float) -> Reply:
        pending = self._run_soon(lambda: self._asked(request))
        try:
            response = pending.result(seconds)
        except Exception as error:  # Whatever a server or its client does, the rules still have an answer.
            pending.cancel()
            raise _failure(error) from None
        text = response.tool_calls[0].args_as_json_str() if response.tool_calls else response.text or ""
        usage = response.usage
        tokens = usage.input_tokens or request.tokens, usage.output_tokens or len(text) // 3
        cost = self.price(*tokens) if usage.cost is None else float(usage.cost)
        return Reply(text, *tokens, cost, _ENDINGS.get(response.finish_reason, "whole"))

    async def _limit_size(self, response: httpx2.Response) -> None:
        """Every way to read a body goes through aiter_bytes, which gives it decompressed, a little at a time."""
        most, unlimited = _REPLY_BYTES + _BYTES_A_TOKEN * self.max_reply_tokens, response.aiter_bytes

        async def limited(chunk_size: int | None = None) -> AsyncGenerator[bytes, None]:
            size = 0
            async with aclosing(unlimited(chunk_size)) as chunks:
                async for chunk in chunks:
                    size += len(chunk)
                    if size > most:
                        raise ModelError(f"its reply was longer than {most >> 20} MiB")
                    yield chunk

        response.aiter_bytes = limited  # type: ignore[method-assign]

    def _run_soon(self, work: Callable[[], Coroutine[Any, Any, T]]) -> Future[T]:
        return asyncio.run_coroutine_threadsafe(work(), self._loop)

    async def _asked(self, request: Request) -> ModelResponse:
        # Such servers hold a model to a schema even if it cannot call tools.
        parameters = ModelRequestParameters(
            output_mode="native" if self._is_self_hosted else "auto",
            output_object=OutputObjectDefinition(request.schema, "answer"),
            output_tools=[ToolDefinition(name="answer", parameters_json_schema=request.schema, kind="output")],
        )
        settings = ModelSettings(max_tokens=self.max_reply_tokens, max_retries=0)
        if request.sampling:
            settings["temperature"], settings["seed"] = request.sampling
        return await model_request(
            self._model,
            [ModelRequest([SystemPromptPart(request.instructions), UserPromptPart(request.prompt)])],
            model_settings=settings,
            model_request_parameters=parameters,
            instrument=False,
        )


def _on_a_server(name: str, url: str) -> Model:
    from pydantic_ai.models.openai import OpenAIChatModel
    from pydantic_ai.profiles.openai import OpenAIModelProfile
    from pydantic_ai.providers.openai_compatible import OpenAICompatibleProvider

    try:
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0 or not url.isprintable():
            raise ValueError
    except ValueError:
        raise InputError("--model-url is not a URL", hint="for example: http://localhost:8080/v1") from None
    base = url if parts.path.strip("/") else parts._replace(path="/v1").geturl()
    provider = OpenAICompatibleProvider(
        "local", base_url=base.removesuffix("/chat/completions"), api_key=os.environ.get(KEY) or None
    )
    profile = OpenAIModelProfile(
        supports_json_schema_output=True,
        json_schema_transformer=None,
        openai_chat_supports_max_completion_tokens=False,
    )
    return OpenAIChatModel(name, provider=provider, profile=profile)


def _of_a_provider(name: str) -> Model:
    provider, _, model = name.partition(":")
    if not model:
        raise InputError(f'the model "{name}" has no provider', hint=_NAMING)
    try:
        with warnings.catch_warnings(action="ignore"):
            return infer_model(name)
    except ImportError as error:
        raise InputError(f"the provider {provider} needs a package that is missing", hint=str(error)) from None
    except Exception as error:  # Each provider's client has its own way to say that it lacks a setting.
        if str(error).startswith("Unknown"):
            raise InputError(f'unknown provider "{provider}"', hint=_NAMING) from None
        variables = re.findall(r"\b[A-Z]+(?:_[A-Z]+)+\b", str(error))
        hint = f"set {variables[0]} in the environment" if variables else str(error)
        raise InputError(f"the provider {provider} lacks its key or address", hint=hint) from None


def _failure(error: Exception) -> ModelError:
    inner: BaseException | None = error
    while inner:  # The provider's client wraps what _limit_size raises.
        if isinstance(inner, ModelError):
            return inner
        inner = inner.__cause__
    if isinstance(error, exceptions.ModelContextWindowExceededError):
        return TooLong("its context is too short for the prompt")
    if isinstance(error, exceptions.ModelQuotaExceededError):
        return ModelError("its quota is used up")
    if isinstance(error, exceptions.ModelHTTPError) and (status := error.status_code) >= 400:
        cause = f"it answered with status {status}{_ADVICE.get(status, '')}"
        return (
            TransientError(cause, error.retry_after) if status in _WORTH_A_RETRY or status >= 500 else ModelError(cause)
        )
    is_timeout = isinstance(error, TimeoutError | exceptions.ModelTimeoutError)
    if is_timeout and getattr(error, "phase", None) != "connect":
        return ModelError("it did not answer in time")
    if isinstance(error, exceptions.ModelConnectionError):
        return TransientError("it could not be reached")
    if isinstance(error, exceptions.ModelFeatureUnsupportedError):
        return ModelError("it cannot answer to a JSON schema")
    if isinstance(error, exceptions.ModelEmptyResponseError):
        return TransientError("its reply was empty")
    return TransientError(f"its reply could not be read ({type(error).__name__})", getattr(error, "retry_after", None))
