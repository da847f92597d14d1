"""Made-up secrets, in the forms in which each platform writes them. `@@` stands for the secret."""

import re
from itertools import count

CONFIGURATIONS = {
    "ios": """\
enable secret 5 $1$mERr$@@
enable secret level 5 @@
enable secret 9 $9$nhEmQVczB7dqsO$@@
enable password level 7 7 @@
enable algorithm-type scrypt secret @@
username ops privilege 15 secret 8 $8$dsYGNam3K1SIJO$@@
username ops password 0 @@
username ops password 7 @@ role noc
key config-key password-encrypt @@
key chain OSPF
 key 1
  key-string 7 @@
 key 2
  key-string @@
ntp authentication-key 1 md5 @@ 7
ntp authentication-key 20 hmac-sha2-256 @@
ip ftp password 7 @@
ip http client password @@
ip msdp password peer 192.0.2.2 @@
ip wccp web-cache password 7 @@
vtp password @@ hidden
license smart trust idtoken @@ local
crypto isakmp key @@ address 192.0.2.2
crypto isakmp key 6 @@ hostname hub
crypto isakmp client configuration group VPN
 key @@
crypto keyring K
 pre-shared-key address 192.0.2.2 key @@
 pre-shared-key address 192.0.2.0 255.255.255.0 key 6 @@
crypto ikev2 keyring K
 peer hub
  pre-shared-key local @@
  pre-shared-key remote 6 @@
  pre-shared-key hex @@
crypto ikev2 profile P
 authentication local pre-share key @@
crypto map M 10 ipsec-manual
 set session-key inbound esp 256 cipher @@ authenticator @@
interface Tunnel0
 ip nhrp authentication @@
 ip ospf authentication-key 7 @@
 ip ospf message-digest-key 10 md5 7 @@
 ipv6 ospf authentication ipsec spi 256 sha1 7 @@
 ospfv3 encryption ipsec spi 300 esp aes-cbc 128 @@ sha1 @@
 isis password @@ level-2
 standby 1 authentication @@
 standby authentication text @@
 standby 2 authentication md5 key-string 7 @@ timeout 30
 vrrp 1 authentication @@
 vrrp 2 authentication text @@
 glbp 1 authentication md5 key-string @@
 ppp chap password 7 @@
 ppp pap sent-username ops password 0 @@
 cts manual
  sap pmk @@ mode-list gcm-encrypt
router eigrp CORE
 address-family ipv4 unicast autonomous-system 1
  af-interface default
   authentication mode hmac-sha-256 7 @@
router isis
 area-password @@ authenticate snp validate
 domain-password @@
router bgp 65000
 neighbor 192.0.2.2 password 7 @@
 neighbor PEERS password @@
router lisp
 ipv4 etr map-server 192.0.2.9 key 7 @@
mpls ldp neighbor 192.0.2.2 password @@
mpls ldp password option 1 for PEERS 7 @@
dot11 ssid OFFICE
 wpa-psk ascii 7 @@
 wpa-psk hex @@
interface Dot11Radio0
 encryption key 1 size 128bit 7 @@ transmit-key
wlan OFFICE 1 OFFICE
 security wpa psk set-key ascii 0 @@
tacacs-server key 7 @@
tacacs-server host 192.0.2.9 timeout 3 key @@
radius-server host 192.0.2.9 auth-port 1812 acct-port 1813 key 7 @@
tacacs server ISE
 address ipv4 192.0.2.9
 key 7 @@
radius server ISE
 key @@
 pac key 7 @@
aaa group server radius G
 server-private 192.0.2.9 auth-port 1812 key 0 @@
aaa server radius dynamic-author
 client 192.0.2.9 server-key 7 @@
snmp-server community @@ RO 10
snmp-server host 192.0.2.9 @@
snmp-server host 192.0.2.9 vrf MGMT informs version 2c @@ bgp
snmp-server user ops G v3 auth sha @@ priv aes 128 @@ access 10
snmp mib community-map @@ context C
rmon event 1 log trap @@ description high
archive
 path scp://ops:@@@192.0.2.9/r1
l2tp-class C
 password 7 @@
line vty 0 4
 password @@
""",
    "iosxr": """\
username ops
 secret 10 $6$TzCpe/yBhUUV7e/.$@@
 password 7 @@
tacacs-server host 192.0.2.9 port 49
 key 7 @@
radius-server host 192.0.2.9 auth-port 1812 acct-port 1813
 key clear @@
key chain ISIS
 key 1
  key-string password @@
  key-string password6 @@
  key-string clear @@
ntp
 authentication-key 1 md5 encrypted @@
snmp-server community encrypted @@ RO SystemOwner
snmp-server host 192.0.2.9 traps version 2c encrypted @@
snmp-server host 192.0.2.9 traps encrypted @@
snmp-server user ops G v3 auth sha encrypted @@ priv aes 128 encrypted @@ SystemOwner
router isis CORE
 lsp-password hmac-md5 encrypted @@ level 2
 lsp-password accept encrypted @@
 interface Bundle-Ether1
  hello-password text clear @@
router ospf 1
 message-digest-key 1 md5 encrypted @@
 authentication-key encrypted @@
router bgp 65000
 neighbor 192.0.2.2
  password encrypted @@
router hsrp
 interface GigabitEthernet0/0/0/0
  address-family ipv4
   hsrp 1
    authentication @@
router vrrp
 interface GigabitEthernet0/0/0/0
  address-family ipv4
   vrrp 1
    text-authentication @@
mpls ldp
 neighbor
  192.0.2.2:0 password encrypted @@
""",
    "nxos": """\
username admin password 5 $5$JKMNOP$@@  role network-admin
snmp-server user admin network-admin auth md5 0x@@ priv 0x@@ localizedkey
snmp-server user ops network-operator auth sha @@ priv aes-128 @@ localizedV2key
snmp-server community @@ group network-operator
snmp-server host 192.0.2.9 traps version 2c @@ udp-port 2162
snmp-server mib community-map @@ context C
tacacs-server key 7 "@@"
radius-server host 192.0.2.9 key 7 "@@" authentication accounting
ntp authentication-key 1 md5 @@ 7
ip msdp password 192.0.2.2 3 @@
key chain M macsec
  key 1000
    key-octet-string 7 @@ cryptographic-algorithm AES_256_CMAC
interface Vlan10
  ip ospf message-digest-key 1 md5 3 @@
  ip pim hello-authentication ah-md5 3 @@
  bfd authentication Keyed-SHA1 key-id 1 hex-key @@
  bfd authentication Keyed-SHA1 key-id 1 key @@
  hsrp 10
    authentication md5 key-string @@
  hsrp 11
    authentication text @@
  hsrp 12
    authentication @@
router bgp 65000
  neighbor 192.0.2.2
    password 3 @@
""",
    "eos": """\
aaa root secret sha512 $6$Hm0aZ2$@@
username admin privilege 15 role network-admin secret sha512 $6$eJ5TvI8oru5i9e8G$@@
enable password sha512 @@
service unsupported-transceiver ACME @@
tacacs-server host 192.0.2.9 vrf MGMT key 7 @@
radius-server key 8a @@
ntp authentication-key 1 sha1 7 @@
snmp-server user ops G v3 localized f5717f001c730436a700 auth sha256 @@ priv aes @@
daemon TerminAttr
   exec /usr/bin/TerminAttr -ingestauth=key,@@ -smashexcludes=ale
management security
   session shared-secret profile P
      secret 1 7 @@ infinite
mac security
   profile P
      key 0abc 7 @@
      key 0def 7 @@ fallback
ip security
   profile P
      shared-key 7 @@
interface Vlan10
   ip ospf message-digest-key 1 sha256 7 @@
   isis authentication key 7 @@
   isis authentication key-id 1 algorithm sha-256 key 7 @@
   vrrp 1 peer authentication text @@
   vrrp 2 peer authentication ietf-md5 key-string 7 @@
router bgp 65000
   neighbor SPINES password 7 @@==
""",
    "junos": """\
system {
    root-authentication {
        encrypted-password "$6$abcdefgh$@@"; ## SECRET-DATA
    }
    radius-server {
        192.0.2.9 secret "$9$@@"; ## SECRET-DATA
    }
    ntp {
        authentication-key 1 type md5 value "@@"; ## SECRET-DATA
    }
    archival {
        configuration {
            archive-sites {
                "scp://ops@192.0.2.9/r1" password "@@";
            }
        }
    }
}
snmp {
    community @@ {
        authorization read-only;
    }
    community "@@";
    trap-group @@ {
        version v2;
    }
}
protocols {
    ospf {
        area 0.0.0.0 {
            interface ge-0/0/0.0 {
                authentication {
                    md5 1 key "@@"; ## SECRET-DATA
                    simple-password "@@";
                }
            }
        }
    }
}
community @@ {
    authorization read-write;
}
[edit snmp]
+   community @@;
set protocols bgp group PEERS authentication-key "@@"
set protocols isis interface ge-0/0/0.0 level 2 hello-authentication-key @@
set protocols ospf area 0 interface ge-0/0/0.0 authentication md5 1 key @@
set interfaces irb unit 1 family inet address 192.0.2.1/24 vrrp-group 1 authentication-key @@
set interfaces pp0 unit 0 ppp-options chap default-chap-secret "@@"
set security ike policy P pre-shared-key ascii-text "@@"
set security ike policy P pre-shared-key hexadecimal @@
set security macsec connectivity-association A pre-shared-key cak "@@"
set security authentication-key-chains key-chain K key 0 secret "@@"
set security ipsec vpn V manual authentication key ascii-text "@@"
set snmp community @@ authorization read-only
set snmp v3 usm local-engine user ops authentication-sha authentication-key "@@"
set snmp v3 usm local-engine user ops privacy-aes128 privacy-password @@
set snmp v3 snmp-community @@ community-name "@@"
set system ntp authentication-key 1 value "@@"
set system tacplus-server 192.0.2.9 secret @@
""",
    "frr": """\
password 8 @@
enable password @@
key chain RIP
 key 1
  key-string @@
interface eth0
 ip ospf authentication-key @@
 ip ospf message-digest-key 1 md5 @@
 ipv6 ospf6 authentication key-id 1 hash-algo hmac-sha-256 key @@
 ip rip authentication string @@
 ip nhrp authentication @@
 isis password md5 @@
 openfabric password clear @@
router isis CORE
 area-password clear @@
 domain-password md5 @@ authenticate snp validate
router ospf
 area 1 virtual-link 192.0.2.2 message-digest-key 1 md5 @@
router bgp 65000
 neighbor 192.0.2.2 password @@
mpls ldp
 neighbor 192.0.2.2 password @@
""",
    "asa": """\
enable password @@ pbkdf2
passwd @@ encrypted
username ops password $sha512$5000$abcdefgh$@@ pbkdf2 privilege 15
failover key @@
failover key hex @@
failover ipsec pre-shared-key 8 @@
cluster group C
 key @@
aaa-server ISE (inside) host 192.0.2.9
 key @@
 radius-common-pw @@
 ldap-login-password @@
aaa-server OLD (inside) host 192.0.2.9 @@ timeout 5
tunnel-group 192.0.2.2 ipsec-attributes
 ikev1 pre-shared-key @@
 ikev2 remote-authentication pre-shared-key @@
 ikev2 local-authentication pre-shared-key hex @@
snmp-server host inside 192.0.2.9 poll community @@ version 2c
snmp-server community 0 @@
ntp authentication-key 1 md5 @@
vpdn username ops password @@ store-local
interface GigabitEthernet0/0
 ospf message-digest-key 1 md5 @@
 ospf authentication-key @@
 rip authentication key @@ key_id 1
 authentication key eigrp 1 @@ key-id 1
""",
    "fortios": """\
#private-encryption-key=@@
config system admin
    edit "admin"
        set password ENC SH2@@=
        set history0 ENC @@
    next
end
config vpn ipsec phase1-interface
    edit "hub"
        set psksecret ENC @@==
        set psksecret-remote @@
        set ppk-secret @@
    next
end
config user tacacs+
    edit "ise"
        set key @@
        set secondary-key ENC @@
    next
end
config user radius
    edit "ise"
        set secret @@
    next
end
config user local
    edit "ops"
        set passwd @@
    next
end
config system snmp community
    edit 1
        set name "@@"
    next
end
config system snmp user
    edit "ops"
        set auth-pwd ENC @@
        set priv-pwd @@
    next
end
config router ospf
    config ospf-interface
        edit "port1"
            set md5-key 1 "ENC @@"
            set authentication-key @@
            config md5-keys
                edit 1
                    set key-string ENC @@
                next
            end
        next
    end
end
config router isis
    set auth-password-l1 @@
end
config wireless-controller vap
    edit "office"
        set passphrase @@
    next
end
config vpn certificate local
    edit "site"
        set private-key "-----BEGIN ENCRYPTED PRIVATE KEY-----
MIIFDjBABgkqhkiG9w0BBQ0wMzAbBgkqhkiG9w0BBQwwDgQI@@
@@==
-----END ENCRYPTED PRIVATE KEY-----"
    next
end
""",
    "others": """\
Community name: @@
    key 1 -- text "@@"
  Authentication text, string "@@"
  Authentication MD5, key-string "@@"
 snmp-agent community read cipher %^%#@@%^%#
 local-user ops password irreversible-cipher $1a$@@$
/routing bgp peer add name=hub tcp-md5-key=@@ remote-as=65000
PrivateKey = @@+/=
net.ipv4.tcp_fastopen_key = @@-1
    auth_pass @@
rocommunity @@ 192.0.2.0/24
192.0.2.1 192.0.2.2 : PSK "@@"
<phash>@@</phash>
Authorization: Basic @@
Authorization: Bearer @@
GET /hook?token=@@&x=1
{"api_key": "@@", "token":"@@"}
DB_PASSWORD=@@
curl -u ops:@@ http://192.0.2.9
snmpwalk -v3 -u ops -A @@ -X @@ 192.0.2.1
snmpwalk -v2c -c @@ 192.0.2.1
sshpass -p @@ ssh r1
the password is @@
""",
}

LOGGED = [
    "%PARSER-5-CFGLOG_LOGGEDCMD: User:ops  logged command:{}",
    "%ACCOUNTING-6-CMD: ops vty3 192.0.2.9 stop task_id=7 start_time=1 service=shell priv-lvl=15 cmd={} <cr>",
    "%AAA-6-AAA_ACCOUNTING_MESSAGE: update:192.0.2.9@pts/0:ops:configure terminal ; {} (SUCCESS)",
    "%ASA-5-111008: User 'ops' executed the '{}' command.",
    "mgd[900]: UI_CMDLINE_READ_LINE: User 'ops', command '{} '",
    "%HA_EM-6-LOG: CLI: {}",
]
"""As devices log a command."""
IN_MESSAGES = [
    'mgd[900]: UI_CFG_AUDIT_SET: User \'ops\' set: [system radius-server 192.0.2.9 secret] "@@" -> "@@"',
    "snmpd[900]: SNMPD_AUTH_FAILURE: nsa_log_community: unauthorized SNMP community from 192.0.2.9 to 192.0.2.1 (@@)",
    'sudo: ops : TTY=pts/0 ; PWD=/home/ops ; COMMAND=/usr/bin/vtysh -c "neighbor 192.0.2.2 password @@"',
    'fw1: logdesc="Object attribute configured" cfgpath="vpn.ipsec.phase1-interface" cfgattr="psksecret[@@->@@]"',
    "%SYS-5-COPY: copy ftp://ops:@@@192.0.2.9/r1 flash:",
]

# What makes these secret is the section that they are in, which a log of commands does not repeat.
NEEDS_ITS_SECTION = re.compile(r'authentication @@|(?:\+ +)?(?:community|trap-group) "?@@|set name|MII|@@==')

MARK = "Zq7madeUp"
_numbers = count()


def planted(text):
    """Each secret is another, and all start with MARK."""
    first, *others = text.split("@@")
    return first + "".join(f"{MARK}{next(_numbers)}{part}" for part in others)
