import pytest
from hypothesis import given
from hypothesis import strategies as st

from rootward.util.text import printable, redact


@pytest.mark.parametrize(
    "text",
    [
        "logged command:username ops password 7 hunter2",
        "logged command:enable secret hunter2",
        "snmp-server community hunter2 RO",
        "snmp-server host 192.0.2.1 version 2c hunter2",
        "snmp-server user ops g v3 auth sha hunter2 priv aes 128 hunter2",
        "tacacs-server host 192.0.2.1 key hunter2",
        "ip ospf message-digest-key 1 md5 hunter2",
        "command 'set protocols bgp authentication-key \"hunter2\"'",
        "copy ftp://ops:hunter2@192.0.2.1/x flash:",
        '{"api_key": "hunter2", "token":"hunter2"}',
        "GET /hook?token=hunter2&x=1",
        "Authorization: Bearer hunter2",
        "PASSWORD=hunter2@home",
    ],
)
def test_secrets_are_removed(text):
    assert "hunter2" not in redact(text)
    assert "@home" not in redact(text)


@pytest.mark.parametrize(
    "text", ["Failed password for root from 192.0.2.1", "set community 65000:1", "see https://example.net:8443/x"]
)
def test_prose_is_kept(text):
    assert redact(text) == text


@given(st.text(st.characters(max_codepoint=0x2100)))
def test_nothing_a_terminal_obeys_is_left(text):
    assert not set(printable(text)) & set("\x1b\x07\r\n\x9b\u202e\b")
