"""Asks a server as a guest would: within a time limit, over verified TLS, and never at another address."""

import json
import os
import re
import ssl
import time
from base64 import b64encode
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from email.utils import parsedate_to_datetime
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Self
from urllib.parse import urljoin, urlsplit

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from rootward import __version__
from rootward.readers.json_tables import flattened
from rootward.readers.topologies.values import as_list
from rootward.sources.source import LocalPath, SiteSource
from rootward.util.errors import InputError
from rootward.util.redact import Redactor
from rootward.util.text import printable

if TYPE_CHECKING:
    import httpx2

MAX_BYTES = 512 << 20
"""Of all the replies to one fetch, unpacked."""
_CONNECT_SECONDS = 5
_TRIES = 4
_BUSY = (429, 503)
_SAYS_WHY = ("error.root_cause.reason", "error.reason", "error", "detail", "message")
_URL = re.compile(r"https?://(?:[\w.-]+|\[[\da-fA-F:.]+\])(?::(\d{1,5}))?(?:/[\w./~%+,:;=@-]*)?", re.ASCII)


def _url(text: str) -> str:
    if not (found := _URL.fullmatch(text)) or int(found[1] or 0) > 65535:
        raise ValueError("write it as https://HOST:PORT/PATH, with no user name, password or query")
    return text.rstrip("/")


def _variable(name: str) -> str:
    # What does not look like a variable's name may be the secret itself, and is never shown.
    if not re.fullmatch(r"[A-Z_][A-Z\d_]*", name):
        raise ValueError("this is the name of an environment variable, in capitals, and not the secret")
    return name


Variable = Annotated[str, AfterValidator(_variable)]
Values = Annotated[list[str], BeforeValidator(as_list), Field(min_length=1)]


class Refusal(InputError):
    """The server answered, and said no."""

    status: int


class HttpSource(SiteSource):
    url: Annotated[str, AfterValidator(_url)]
    token_env: Variable | None = None
    user: str | None = None
    password_env: Variable | None = None
    ca_file: LocalPath | None = None
    cert_file: LocalPath | None = None
    key_file: LocalPath | None = None
    timeout: float = Field(60, gt=0, le=3600)
    """Seconds for all the requests of one fetch."""

    scheme: ClassVar[str] = "Bearer"

    @model_validator(mode="after")
    def _has_whole_credentials(self) -> Self:
        if (self.user is None) != (self.password_env is None):
            raise ValueError("user and password_env go together")
        if self.token_env and self.user:
            raise ValueError("it takes token_env or user, not both")
        if self.key_file and not self.cert_file:
            raise ValueError("key_file needs cert_file")
        return self

    def secrets(self) -> list[str]:
        given = [os.environ.get(name or "", "").strip() for name in (self.token_env, self.password_env)]
        found = [secret for secret in given if secret]
        with suppress(InputError):  # A server may quote the header, in which they are encoded.
            found += [value.rpartition(" ")[2] for value in self._login().values()]
        return found

    @property
    def sends_secret_in_clear(self) -> bool:
        is_remote = not re.fullmatch(r"localhost|::1|127(?:\.\d+){3}", urlsplit(self.url).hostname or "")
        return self.url.startswith("http:") and is_remote and bool(self.token_env or self.password_env)

    def headers(self) -> dict[str, str]:
        return {}

    def token_header(self, token: str) -> dict[str, str]:
        return {"Authorization": f"{self.scheme} {token}"}

    def _login(self) -> dict[str, str]:
        if self.token_env:
            return self.token_header(secret_in(self.token_env))
        return basic(self.user or "", secret_in(self.password_env)) if self.password_env else {}

    @contextmanager
    def connect(self) -> Iterator["Connection"]:
        import httpx2

        headers = {"User-Agent": f"rootward/{__version__}", "Accept": "application/json"} | self.headers()
        try:
            client = httpx2.Client(headers=headers, verify=self._tls(), follow_redirects=False)
        except (OSError, ValueError, ImportError, httpx2.InvalidURL):  # Its words may quote a proxy's password.
            hint = "check HTTPS_PROXY, ALL_PROXY and SSL_CERT_FILE"
            raise InputError("the environment names a proxy or a CA that cannot be used", hint=hint) from None
        with client:
            yield Connection(client, self, self._login())

    def _tls(self) -> ssl.SSLContext | bool:
        if not (self.ca_file or self.cert_file):
            return True
        try:
            context = ssl.create_default_context(cafile=self.ca_file)
            if self.cert_file:
                context.load_cert_chain(self.cert_file, self.key_file, password="")  # Or OpenSSL would ask for one.
        except OSError as error:
            hint = "ca_file, cert_file and key_file are PEM files, and the key has no passphrase"
            raise InputError(f"a certificate or key cannot be read: {error.strerror}", hint=hint) from None
        return context


def secret_in(variable: str) -> str:
    if not (secret := os.environ.get(variable, "").strip()):
        raise InputError(f"the environment variable {variable} is not set", hint="export it, with the secret in it")
    return secret


def basic(user: str, password: str) -> dict[str, str]:
    return {"Authorization": f"Basic {b64encode(os.fsencode(f'{user}:{password}')).decode()}"}


class Connection:
    """It follows no redirect and no link: every request goes to the URL in the site file."""

    def __init__(self, client: "httpx2.Client", source: HttpSource, login: Mapping[str, str]) -> None:
        if not all(value.isascii() and value.isprintable() for value in login.values()):
            raise InputError(f"{source.token_env} holds a character that no token has", hint="export it again")
        self._client, self._source, self._login = client, source, login
        self._due, self._room = time.monotonic() + source.timeout, MAX_BYTES

    def get(self, path: str, **params: Any) -> Any:
        return self._ask("GET", path, headers=self._login, params=params)

    def search(self, path: str, logs_in: bool = True, **body: Any) -> Any:
        """A POST, for an API that takes its queries so. `body` is httpx's `json` or `data`."""
        return self._ask("POST", path, headers=self._login if logs_in else {}, **body)

    def _ask(self, method: str, path: str, **request: Any) -> Any:
        for tries in range(1, _TRIES + 1):
            reply, content = self._send(method, path, request)
            wait = _wait_asked_by(reply)
            if wait is None or tries == _TRIES:
                break
            if time.monotonic() + wait >= self._due:
                raise InputError(f"it is busy, and asks to wait {wait:.0f} s", hint="try later, or raise its timeout")
            time.sleep(wait)
        if not reply.is_success:
            raise self._refusal(reply, content)
        try:
            return json.loads(content)
        except (ValueError, RecursionError):
            raise InputError("its reply is not JSON", hint="check that url is the API, not a sign-in page") from None

    def _send(self, method: str, path: str, request: dict[str, Any]) -> tuple["httpx2.Response", bytearray]:
        import httpx2

        content, left = bytearray(), self._time_left()
        timeout = httpx2.Timeout(left, connect=min(left, _CONNECT_SECONDS))
        try:
            with self._client.stream(method, self._source.url + path, timeout=timeout, **request) as reply:
                for block in reply.iter_bytes():
                    self._time_left()
                    content += block
                    if (self._room - len(content)) < 0:
                        raise InputError(f"it sent more than {MAX_BYTES >> 20} MiB", hint="shorten the window")
        except (httpx2.ConnectError, httpx2.ConnectTimeout) as error:
            hint = "name its CA in ca_file" if "CERTIFICATE_VERIFY" in str(error) else "check its url, and that it runs"
            said = re.sub(r"\[[^\]]*\] | \(_ssl.*", "", str(error))
            raise InputError(f"no connection to {urlsplit(self._source.url).netloc}: {said}", hint=hint) from None
        except httpx2.TimeoutException:
            raise self._too_slow() from None
        except (httpx2.HTTPError, httpx2.InvalidURL, ssl.SSLError) as error:
            hint = "check its url, and whether it wants a client certificate"
            raise InputError(f"the request broke off: {str(error)[:200]}", hint=hint) from None
        self._room -= len(content)
        return reply, content

    def _time_left(self) -> float:
        if (left := self._due - time.monotonic()) <= 0:
            raise self._too_slow()
        return left

    def _too_slow(self) -> InputError:
        return InputError(f"it took more than {self._source.timeout:g} s", hint="raise its timeout")

    def _refusal(self, reply: "httpx2.Response", content: bytearray) -> Refusal:
        status = reply.status_code
        if reply.has_redirect_location:
            target = urljoin(self._source.url, reply.headers["Location"]).partition("?")[0]
            said, hint = f"a redirect to {target}", "redirects are not followed: give the API's own address in url"
        else:
            hints = {401: "check its credentials", 403: "check its credentials, and their rights", 404: "check its url"}
            said, hint = _reason_in(content), hints.get(status, "see the server's log")
        # Before it is cut, or half a secret could be left.
        said = printable(" ".join(Redactor(self._source.secrets()).text(said).split())[:200])
        refusal = Refusal(f"status {status}, {said or reply.reason_phrase}", hint=hint)
        refusal.status = status
        return refusal


def _wait_asked_by(reply: "httpx2.Response") -> float | None:
    """None if there is no point in asking again."""
    asked = reply.headers.get("Retry-After", "")
    if reply.status_code not in _BUSY:
        return None
    if asked.isdecimal():
        return float(asked)
    with suppress(ValueError, OverflowError):
        return max(parsedate_to_datetime(asked).timestamp() - time.time(), 0)
    return 1 if reply.status_code == 429 else None


def _reason_in(content: bytearray) -> str:
    text = content[: 1 << 16].decode(errors="replace").strip()
    with suppress(ValueError, RecursionError, AttributeError):
        fields = flattened(json.loads(text))
        return next((fields[key] for key in _SAYS_WHY if fields.get(key)), "")
    return "" if text.startswith("<") else text
