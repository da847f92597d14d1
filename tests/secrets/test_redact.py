"""The secret goes, and every other word stays."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from netconan.utils.juniper_secrets import juniper_nonrandom_encrypt
from passlib.hash import cisco_type7

from rootward.knowledge.loader import load_knowledge
from rootward.platforms.probes.listing import probes_for
from rootward.util.redact import Redactor, differ, redact
from tests.secrets.forms import CONFIGURATIONS, IN_MESSAGES, LOGGED, MARK, NEEDS_ITS_SECTION, planted


@pytest.mark.parametrize("platform", CONFIGURATIONS)
def test_only_the_word_with_the_secret_changes(platform):
    text = planted(CONFIGURATIONS[platform])
    clean = redact(text)
    assert [line for line in clean.split("\n") if MARK in line] == []
    for before, after in zip(text.split("\n"), clean.split("\n"), strict=True):
        kept = [word for word in before.split() if MARK not in word and not re.search('KEY--|"ENC', word)]
        assert [word for word in after.split() if word in kept] == kept, after
    numbered = Redactor(numbered=True).text(text)
    assert (redact(clean), redact(numbered)) == (clean, numbered)


@pytest.mark.parametrize("wrapper", LOGGED)
def test_a_logged_command_loses_its_secret(wrapper):
    lines = (line.strip() for platform in list(CONFIGURATIONS)[:-1] for line in CONFIGURATIONS[platform].split("\n"))
    commands = [line for line in lines if "@@" in line and not NEEDS_ITS_SECTION.match(line)]
    logged = (redact(planted(f"Mar  4 09:15:02 r1 {wrapper.format(command)}")) for command in commands)
    assert [line for line in logged if MARK in line] == []


@pytest.mark.parametrize("message", IN_MESSAGES)
def test_other_messages_lose_theirs(message):
    assert MARK not in redact(planted(f"Mar  4 09:15:02 r1 {message}"))


@pytest.mark.parametrize(
    ("line", "clean"),
    [
        ("snmp-server community read RO", "snmp-server community <redacted> RO"),
        ("snmp-server community public", "snmp-server community <redacted>"),
        ("username ops password password", "username ops password <redacted>"),
        ("enable secret secret", "enable secret <redacted>"),
        (" neighbor 192.0.2.2 password 7", " neighbor 192.0.2.2 password <redacted>"),
        (" neighbor 192.0.2.2 password two words, or more", " neighbor 192.0.2.2 password <redacted>"),
        (" wpa-psk ascii 0 this is my wifi", " wpa-psk ascii 0 <redacted>"),
        ("  key-string monitoring", "  key-string <redacted>"),
        ("tacacs server A\n key 123", "tacacs server A\n key <redacted>"),
        ("r1(config)#user ops priv 15 sec hunter", "r1(config)#user ops priv 15 sec <redacted>"),
        ("r1(config)#snmp-s comm hunter ro", "r1(config)#snmp-s comm <redacted> ro"),
        (
            "-  neighbor x password a1\n+  neighbor x password b2",
            "-  neighbor x password <redacted>\n+  neighbor x password <redacted>",
        ),
        ("ntp  authentication-key\t1\u00a0md5 hunter", "ntp  authentication-key\t1 md5 <redacted>"),
        (" \x1b[01;31m\x1b[Kkey\x1b[m\x1b[K 7 0822455D0A16", " key 7 <redacted>"),
        ("r1(config)#enable secx\b \bret hunter", "r1(config)#enable secret <redacted>"),
        ('secret "two \\" words";', 'secret "<redacted>";'),
        ("PASSWORD=hunter2@home", "PASSWORD=<redacted>"),
        (
            "-----BEGIN RSA PRIVATE KEY-----\nMIIEow\nr1#show clock",
            "-----BEGIN RSA PRIVATE KEY-----<redacted>\n\nr1#show clock",
        ),
    ],
)
def test_awkward_secrets(line, clean):
    assert redact(line) == clean


HARMLESS = """\
service password-encryption
no service password-recovery
password encryption aes
security passwords min-length 8
aaa authentication login default group tacacs+ local
username ops privilege 15 nopassword
key chain OSPF
 key 1
 key 2147483647
  cryptographic-algorithm hmac-sha-256
key chain M macsec
 key ABCD01
crypto key generate rsa modulus 2048
crypto isakmp policy 10
 authentication pre-share
 encryption aes 256
ntp server 192.0.2.9 key 5 prefer
ntp trusted-key 5
interface Tunnel0
 description key customer, password reset desk
 tunnel key 100
 ip ospf authentication message-digest
 ip ospf authentication key-chain OSPF
 ip authentication key-chain eigrp 1 EIGRP
 isis authentication key-chain ISIS
 standby 1 authentication md5 key-chain HSRP
 ppp authentication chap
 ppp chap hostname r1
 authentication port-control auto
 lacp key 10
ip community-list standard OUT permit 65000:1
route-map OUT permit 10
 match community OUT
 set community 65000:1 no-export additive
 set community CUSTOMERS
 set extcommunity rt 65000:1
router bgp 65000
 neighbor 192.0.2.2 send-community both
 neighbor 192.0.2.2 passive
 passive-interface default
snmp-server host 192.0.2.9 use-vrf management
snmp-server enable traps snmp authentication linkdown
policy-options {
    community CUSTOMERS members 65000:1;
    community PEERS {
        members [ 65000:2 65000:3 ];
    }
    policy-statement OUT {
        from {
            community CUSTOMERS;
        }
    }
}
set system authentication-order [ radius password ]
set protocols bgp group G authentication-key-chain K
set interfaces gr-0/0/0 unit 0 tunnel key 100
gr-0/0/0 {
    tunnel {
        key 12345;
    }
}
set security authentication-key-chains key-chain K key 1 start-time 2025-01-01.00:00
config firewall policy
    edit 1
        set name "web"
ip link add gre1 type gre remote 192.0.2.2 key 7 ttl 64
      Community: 65000:1 no-export
      Extcommunity: OSPF RT:0.0.0.0:0:0
      Extended community: Route-Target-AS:65000:1
Port      Flags   Admin Key   Oper Key 0x1
Mar  4 09:15:02 r1 sshd[9]: Failed password for root from 192.0.2.9 port 4000 ssh2
Mar  4 09:15:02 r1 sshd[9]: Unable to negotiate with 192.0.2.9: no matching key exchange method found
Mar  4 09:15:02 r1 %OSPF-4-NOVALIDKEY: No valid authentication send key is available on interface Gi0/1
Mar  4 09:15:02 r1 %OSPF-4-ERRRCV: Mismatched Authentication Key - Message Digest Key 1
Mar  4 09:15:02 r1 %CRYPTO-6-IKMP_NO_PRESHARED_KEY: Pre-shared key for remote peer at 192.0.2.2 is missing
Mar  4 09:15:02 r1 radiusd[9]: shared secret is incorrect, password verification failed
The TCP MD5 password differs between r1 and r2.
see https://example.net:8443/x
"""


def test_what_is_no_secret_is_kept():
    assert [b for a, b in zip(HARMLESS.split("\n"), redact(HARMLESS).split("\n"), strict=True) if a != b] == []


def test_no_known_message_or_probe_is_changed():
    texts = [example for signature in load_knowledge().signatures for example in signature.example]
    texts += [probe.text for name in ("linux", "ios", "iosxr", "nxos", "eos", "junos") for probe in probes_for(name)]
    assert [redact(text) for text in texts if redact(text) != text] == []


def marks(*lines):
    redactor = Redactor(numbered=True)
    return [redactor.text(line).partition("password ")[2] for line in lines]


@given(st.text("abcXYZ019!#%", min_size=2, max_size=20).map("x".__add__), st.integers(0, 15), st.integers(0, 15))
def test_one_secret_is_equal_in_clear_text_type_7_and_junos_form(secret, first, second):
    type_7 = [cisco_type7.using(salt=salt).hash(secret) for salt in (first, second)]
    junos = [juniper_nonrandom_encrypt(secret, salt) for salt in ("Q", "n")]
    spellings = [secret, *(f"7 {each}" for each in type_7), f"encrypted {type_7[0]}", *(f'"{each}"' for each in junos)]
    *same, other = marks(*(f"neighbor x password {each}" for each in (*spellings, f"{secret}y")))
    assert not any(differ(same[0], each) for each in same)
    assert all(differ(other, each) for each in same)


def test_hashes_are_never_said_to_differ():
    clear, *hashes = marks(
        *(f"password {each}" for each in ("abc", "5 $1$aa$bbbbbb", "5 $1$cc$dddddd", "7 AQQvKeim==", "5 $1$aa$bbbbbb"))
    )
    assert hashes == ["5 <encrypted 2>", "5 <encrypted 3>", "7 <encrypted 4>", "5 <encrypted 2>"]
    assert not any(differ(a, b) for a in hashes for b in (clear, *hashes))
    assert differ("1 md5 <encrypted 1>", "2 md5 <encrypted 1>") and differ(clear, None)


@pytest.mark.parametrize(
    ("secret", "text", "clean"),
    [
        ("abc", "motd: abc, not abcd", "motd: <redacted>, not abcd"),
        ("1", "pin 1 on 10.0.0.1 Gi0/1", "pin <redacted> on 10.0.0.1 Gi0/1"),
        ("admin", "admin is in; Eth1 admin down, admin-down", "<redacted> is in; Eth1 admin down, admin-down"),
        ("secret", "enable secret hunter2", "enable <redacted> <secret 1>"),
        ("long-enough", "xlong-enoughx", "x<redacted>x"),
    ],
)
def test_a_known_credential_is_hidden_however_short(secret, text, clean):
    assert Redactor([secret], numbered=True).text(text) == clean


def test_fields_are_secret_by_their_names():
    value = {"snmp_community": "a", "auth": {"apiKey": ["b"], "password": 1234}, "community": "65000:1", "key": "c"}
    assert Redactor().value(value | {"log": '{"token": "d"}'}) == {
        "snmp_community": "<redacted>",
        "auth": {"apiKey": ["<redacted>"], "password": "<redacted>"},
        "community": "65000:1",
        "key": "c",
        "log": '{"token": "<redacted>"}',
    }


WORDS = [
    *re.findall(r"\S+|\s", CONFIGURATIONS["junos"] + CONFIGURATIONS["ios"][:900]),
    "\b",
    "\\n",
    "é",
    "\ud800",
    "\r",
]


@given(st.lists(st.sampled_from(WORDS), max_size=40).map("".join))
def test_any_text_keeps_its_lines(text):
    assert redact(text).count("\n") == text.count("\n")
