"""Tokens, the data folder, and signing in and out."""

import os
import stat
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from rootward.service import tokens
from rootward.service.auth import Access
from rootward.service.sign_in import LINK_MINUTES, SignIn
from rootward.service.store import maintenance, tables
from rootward.service.store.database import Database
from rootward.service.store.sessions import LIFETIME, Sessions
from rootward.util.errors import InputError
from tests.service.rig import alert, webhook

ADMIN, READ = "admin-0123456789abcdef", "read-0123456789abcdef"
PAGE = {"Accept": "text/html"}


@pytest.fixture(autouse=True)
def no_tokens_in_the_environment(monkeypatch):
    for role in tokens.ROLES:
        monkeypatch.delenv(tokens.variable(role), raising=False)


def mode(path):
    return stat.S_IMODE(Path(path).stat().st_mode)


def test_tokens_are_made_once_and_one_whose_line_is_deleted_is_replaced(tmp_path):
    first = tokens.load(tmp_path / "data")
    assert sorted(first.values()) == ["admin", "read", "send"] and tokens.load(tmp_path / "data") == first
    file = tmp_path / "data" / "tokens.env"
    file.write_text("\n".join(line for line in file.read_text().splitlines() if "ADMIN" not in line))
    second = tokens.load(tmp_path / "data")
    assert [role for token, role in second.items() if token not in first] == ["admin"]
    assert tokens.load(tmp_path / "data") == second


def test_a_token_of_the_environment_takes_the_files_place_and_is_not_written(tmp_path, monkeypatch):
    tokens.load(tmp_path / "old")
    monkeypatch.setenv("ROOTWARD_ADMIN_TOKEN", ADMIN)
    for folder in (tmp_path / "old", tmp_path / "new"):
        assert [token for token, role in tokens.load(folder).items() if role == "admin"] == [ADMIN]
        assert ADMIN not in (folder / "tokens.env").read_text()


def test_replicas_that_start_together_agree(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        first, *others = pool.map(tokens.load, [tmp_path / "data"] * 8)
    assert others == [first] * 7


def test_the_file_is_read_as_a_shell_would_and_an_error_quotes_no_token(write):
    write("data/tokens.env", [f'export ROOTWARD_READ_TOKEN="{READ}, {READ}2"', f"ROOTWARD_ADMIN_TOKEN='{ADMIN}'\r"])
    assert {READ: "read", f"{READ}2": "read", ADMIN: "admin"}.items() < tokens.load(Path("data")).items()
    for text, message in ((f"\n{ADMIN}", "tokens.env:2: this line is not"), ("ROOTWARD_READ_TOKEN=0123", "16 char")):
        write("data/tokens.env", text)
        with pytest.raises(InputError, match=message) as caught:
            tokens.load(Path("data"))
        assert "0123" not in str(caught.value)


def test_tokens_that_someone_else_put_there_are_refused(write, monkeypatch):
    Path("linked").mkdir()
    Path("linked/tokens.env").symlink_to(Path(write("elsewhere", "")).resolve())
    with pytest.raises(InputError, match="cannot keep the tokens"):
        tokens.load(Path("linked"))
    assert not Path("elsewhere").read_text()
    write("data/tokens.env", f"ROOTWARD_ADMIN_TOKEN={ADMIN}")
    monkeypatch.setattr(os, "geteuid", lambda: os.getuid() + 1)
    with pytest.raises(InputError, match="another user's"):
        tokens.load(Path("data"))


def test_a_folder_that_was_open_is_closed_unless_it_has_other_uses(write):
    for folder in map(Path, ("ours", "shared")):
        Database.open(folder, None).close()
        for path in (folder, folder / "rootward.db"):
            path.chmod(0o755)
    write("shared/notes.txt", "")
    for folder in map(Path, ("ours", "shared")):
        Database.open(folder, None).close()
    assert [*map(mode, ("ours", "ours/rootward.db", "shared", "shared/rootward.db"))] == [0o700, 0o600, 0o755, 0o600]


def test_a_first_start_keeps_its_files_private_and_prints_a_link_that_works_once(serve, url, tmp_path):
    service = serve(*(("--database", url) if url else ()))
    assert service.tokens_file == tmp_path / "data" / "tokens.env"
    assert mode(tmp_path / "data") == 0o700 and {*map(mode, (tmp_path / "data").iterdir())} == {0o600}
    landed = service.stranger.get(service.link, timeout=60)
    assert (landed.status_code, landed.url) == (200, f"{service.url}/")
    assert service.ask_as(None, "POST", "/api/v1/reload").ok
    assert service.ask_as(None, "POST", "/api/v1/reload", {"Origin": "http://127.0.0.1:1"}).status_code == 403
    [cookie] = service.stranger.cookies
    assert cookie.has_nonstandard_attr("HttpOnly") and cookie.get_nonstandard_attr("SameSite") == "lax"
    assert service.ask_as(None, "POST", "/logout").url == f"{service.url}/login"
    assert service.ask_as(None, "GET", "/", {"Cookie": f"{cookie.name}={cookie.value}"}).status_code == 401
    assert "That link was used before" in service.stranger.get(service.link, timeout=60).text
    assert service.ask_as(None, "GET", "/").status_code == 401
    assert not any(token in service.printed + cookie.value for token in service.tokens.values())
    secrets = (*service.tokens.values(), cookie.value, service.link.partition("code=")[2])
    assert not any(secret in service.whole_log() for secret in secrets)


def test_behind_a_proxy_alerts_need_a_token_and_signing_in_leads_only_to_the_dashboard(serve):
    service = serve("--url", "https://noc.example/rootward")
    assert service.link.startswith("https://noc.example/rootward/login?code=")
    body = webhook(alert("HostDown", "spine1"))
    statuses = [service.ask_as(role, "POST", "/api/v1/alerts", json=body).status_code for role in (None, "send")]
    assert statuses == [401, 200]

    def sign_in(destination, origin="https://noc.example"):
        fields = {"token": f" ROOTWARD_READ_TOKEN={service.tokens['read']}\n", "next": destination}
        return service.ask_as(None, "POST", "/login", {"Origin": origin}, data=fields, allow_redirects=False)

    assert sign_in("", "https://other.example").status_code == 403
    cookie = sign_in("").headers["Set-Cookie"]
    assert "Secure" in cookie and "Path" not in cookie
    asked = ["incidents/7?session=a+b", "?q=leaf1&token=x", "//other.example", "https://other.example/", "../x\r\nA: b"]
    assert [sign_in(each).headers["Location"] for each in asked] == [
        "./incidents/7?session=a+b",
        "./?q=leaf1",
        *["./"] * 3,
    ]
    form = service.ask_as(None, "GET", "/incidents/7", PAGE)
    assert form.status_code == 401 and 'action="../login"' in form.text and 'value="incidents/7"' in form.text
    assert (
        service.ask_as(None, "GET", f"/login?{urlsplit(service.link).query}x").url == f"{service.url}/login?link=used"
    )


def test_a_link_expires(tmp_path, monkeypatch):
    with Database.open(tmp_path, None) as database:
        sign_in = SignIn(database, Access({ADMIN: "admin"}))
        assert sign_in.redeem(sign_in.new_code()) == ADMIN
        code, later = sign_in.new_code(), time.monotonic() + 60 * LINK_MINUTES + 1
        monkeypatch.setattr(time, "monotonic", lambda: later)
        assert sign_in.redeem(code) is None


def test_a_session_is_shared_by_replicas_and_ends_with_its_token_or_its_time(rig, tmp_path, monkeypatch):
    both = {ADMIN: "admin", READ: "read"}
    cookies = [Sessions(rig.database, both).begin(token) for token in both]

    def roles(known, database=rig.database):
        return [Sessions(database, known).role_of(cookie) for cookie in (*cookies, "made-up")]

    assert roles(both) == ["admin", "read", None]
    assert roles({f"{ADMIN}2": "admin", READ: "read"}) == [None, "read", None]
    assert not any(secret in repr(rig.rows(tables.sessions)) for secret in (*both, *cookies))
    maintenance.back_up(rig.database, tmp_path / "backup.db", lambda doing: None)
    with Database.in_file(tmp_path / "backup.db") as backup:
        assert roles(both, backup) == [None] * 3
    later = time.time() + LIFETIME + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert roles(both) == [None] * 3
