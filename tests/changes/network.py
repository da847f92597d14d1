"""Three routers of three vendors in a triangle of OSPF, two switches behind one, and an ISP that is not in the files."""

from pathlib import Path

import rootward
from rootward.platforms.diffs.stanzas import as_set_lines, stanzas

R1 = """\
Building configuration...

Current configuration : 1490 bytes
!
! Last configuration change at 08:00:00 UTC Mon Mar 3 2025 by ops
!
version 15.9
hostname r1
!
interface Loopback0
 ip address 10.255.0.1 255.255.255.255
!
interface GigabitEthernet0/0
 description ISP
 ip address 198.51.100.2 255.255.255.252
!
interface GigabitEthernet0/1
 ip address 10.0.12.1 255.255.255.252
 ip ospf network point-to-point
!
interface GigabitEthernet0/2
 ip address 10.0.13.1 255.255.255.252
 ip ospf network point-to-point
!
interface GigabitEthernet0/3
 ip address 10.1.1.1 255.255.255.0
 ip access-group USERS in
 ip helper-address 10.3.3.67
!
interface GigabitEthernet0/4
 no ip address
!
router ospf 1
 passive-interface GigabitEthernet0/3
 network 10.0.0.0 0.0.255.255 area 0
 network 10.1.1.0 0.0.0.255 area 0
 network 10.255.0.1 0.0.0.0 area 0
 default-information originate always
!
router bgp 65001
 network 203.0.113.0 mask 255.255.255.0
 neighbor 198.51.100.1 remote-as 64500
 neighbor 198.51.100.1 password one-secret
 neighbor 198.51.100.1 prefix-list OURS out
 neighbor 10.255.0.2 remote-as 65001
 neighbor 10.255.0.2 update-source Loopback0
!
ip route 203.0.113.0 255.255.255.0 Null0
ip route 10.9.0.0 255.255.0.0 10.1.1.254
ip route 10.9.0.0 255.255.0.0 10.1.1.253 200
!
ip access-list extended USERS
 deny tcp any host 10.3.3.10 eq 22
 permit ip 10.1.1.0 0.0.0.255 any
 permit ip 10.9.0.0 0.0.255.255 any
!
ip prefix-list OURS seq 5 permit 203.0.113.0/24
access-list 7 permit 10.3.3.0 0.0.0.255
!
ntp clock-period 17179738
line vty 0 4
 access-class 7 in
!
end
"""
R2 = """\
! Command: show running-config
! device: r2 (vEOS, EOS-4.30.1F)
!
hostname r2
!
vlan 20
!
vlan 30
!
vlan 40
!
interface Ethernet1
   no switchport
   ip address 10.0.12.2/30
   ip ospf network point-to-point
!
interface Ethernet2
   no switchport
   ip address 10.0.23.1/30
   ip ospf network point-to-point
!
interface Ethernet3
   switchport mode trunk
   switchport trunk allowed vlan 20,30,40
!
interface Loopback0
   ip address 10.255.0.2/32
!
interface Vlan20
   ip address 10.2.20.1/24
!
interface Vlan30
   ip address 10.2.30.1/24
!
ip routing
!
router bgp 65001
   neighbor 10.255.0.1 remote-as 65001
   neighbor 10.255.0.1 update-source Loopback0
!
router ospf 1
   passive-interface Vlan20
   passive-interface Vlan30
   network 10.0.0.0/16 area 0.0.0.0
   network 10.2.0.0/16 area 0.0.0.0
   network 10.255.0.2/32 area 0.0.0.0
!
end
"""
R3 = """\
## Last commit: 2025-03-03 08:00:00 UTC by ops
version 21.4R3;
system {
    host-name r3;
}
interfaces {
    ge-0/0/0 {
        unit 0 {
            family inet {
                address 10.0.13.2/30;
            }
        }
    }
    ge-0/0/1 {
        unit 0 {
            family inet {
                address 10.0.23.2/30;
            }
        }
    }
    ge-0/0/2 {
        unit 0 {
            family inet {
                filter {
                    output SERVERS;
                }
                address 10.3.3.1/24;
            }
        }
    }
}
firewall {
    family inet {
        filter SERVERS {
            term web {
                from {
                    protocol tcp;
                    destination-port 443;
                }
                then accept;
            }
            term no-tcp {
                from {
                    protocol tcp;
                }
                then {
                    discard;
                }
            }
            term rest {
                then accept;
            }
        }
    }
}
protocols {
    ospf {
        area 0.0.0.0 {
            interface ge-0/0/0.0 {
                interface-type p2p;
            }
            interface ge-0/0/1.0 {
                interface-type p2p;
            }
            interface ge-0/0/2.0 {
                passive;
            }
        }
    }
}
"""
SW1 = """\
Current configuration : 400 bytes
version 15.2
hostname sw1
vtp mode transparent
!
vlan 20
vlan 30
vlan 40
!
interface GigabitEthernet0/1
 switchport trunk allowed vlan 20,30,40
 switchport mode trunk
!
interface GigabitEthernet0/2
 switchport access vlan 20
 switchport mode access
!
interface GigabitEthernet0/3
 switchport access vlan 30
 switchport mode access
!
interface GigabitEthernet0/4
!
end
"""
R3_SET = "\n".join(text for _, text in as_set_lines(stanzas(R3.splitlines()))) + "\n"
CONFIGS = {"r1": R1, "r2": R2, "r3": R3, "sw1": SW1}
LINKS = """\
a_device,a_interface,b_device,b_interface
r1,Gi0/1,r2,Ethernet1
r1,Gi0/2,r3,ge-0/0/0
r2,Ethernet2,r3,ge-0/0/1
r2,Ethernet3,sw1,Gi0/1
"""


def changed(*edits, configs=CONFIGS):
    """Each edit is a device, some of its text, and what takes the place of that."""
    result = dict(configs)
    for device, old, new in edits:
        assert old in result[device], old
        result[device] = result[device].replace(old, new, 1)
    return result


def under(device, heading, *lines):
    indent = "   " if device == "r2" else " "
    return device, f"{heading}\n", f"{heading}\n" + "".join(f"{indent}{each}\n" for each in lines)


def at_the_end(device, *lines):
    return device, "\nend\n", "\n" + "".join(f"{each}\n" for each in lines) + "end\n"


def write(folder: Path, files, suffix=".cfg"):
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / (name if "." in name else name + suffix)).write_text(text)
    return folder


def diagnose(folder: Path, inputs, baseline=CONFIGS, intent=None, **options):
    write(folder, {"links.csv": LINKS, "intent.yaml": intent or ""})
    before = write(folder / "before", baseline) if isinstance(baseline, dict) else baseline
    return rootward.diagnose(
        write(folder / "in", inputs),
        folder / "links.csv",
        baseline=before,
        intent=intent and folder / "intent.yaml",
        **options,
    )


def guilty(diagnosis):
    return [f"{line.sign}{line.text.strip()}" for each in diagnosis.changes for line in each.lines if line.guilty]


def statuses(diagnosis):
    return {" ".join(each.devices): each.status for each in diagnosis.changes}


def losses(diagnosis):
    return " | ".join(loss.summary for each in diagnosis.changes for loss in each.losses)
