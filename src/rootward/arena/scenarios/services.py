"""Web, DNS and DHCP servers, a load balancer, and the users who keep them busy."""

from collections.abc import Sequence
from typing import NamedTuple

from rootward.arena.lab.checks import Dns, Http
from rootward.arena.lab.network import Port
from rootward.arena.scenarios.builder import Builder, Lan

DOMAIN = "corp.test"
SITE_NAMES = ("shop", "wiki", "mail", "docs", "chat", "git", "video", "files")

_NGINX = """\
master_process off;
pid /run/nginx.pid;
error_log syslog:server=unix:/dev/log,nohostname warn;
events { worker_connections 256; }
http {
  access_log off;
  gzip on;
  gzip_comp_level 6;
  gzip_types *;
  server {
    listen 80 backlog=128;
    root /var/www;
  }
}
"""
# /large is about a megabyte.
START_NGINX = "mkdir -p /var/lib/nginx; seq 150000 >/var/www/large; nginx -e stderr"
_HAPROXY = """\
global
  log /dev/log daemon notice
  nbthread 1
  maxconn 400
defaults
  log global
  mode http
  timeout connect 2s
  timeout client 30s
  timeout server 30s
frontend {site}
  bind :80
  compression algo gzip
  compression offload
  default_backend {site}
backend {site}
  balance roundrobin
  default-server check inter 1s downinter 200ms fastinter 200ms rise 1 fall 3
"""
_LEASE_SCRIPT = """\
#!/bin/sh
case $1 in
deconfig) ip -4 address flush dev "$interface" ;;
bound|renew)
  ip address replace "$ip/$mask" dev "$interface"
  ip route replace default via "$router" dev "$interface"
  printf 'search %s\\nnameserver %s\\n' "$domain" "$dns" >/etc/resolv.conf ;;
esac
"""
_VISITS_A_SECOND = 8


class Website(NamedTuple):
    name: str
    ip: str
    node: str | None
    """None if its address is no one node's own."""

    @property
    def url(self) -> str:
        return f"http://{self.name}/"


def site_name(number: int) -> str:
    lap, position = divmod(number, len(SITE_NAMES))
    return f"{SITE_NAMES[position]}{lap + 1 if lap else ''}.{DOMAIN}"


def serve_web(builder: Builder, port: Port, name: str) -> Website:
    builder.need("nginx", "curl")
    node = builder.node_of(port)
    node.tier = "web"
    node.files |= {"/etc/nginx/nginx.conf": _NGINX, "/var/www/index.html": f"<h1>{name}</h1>\n"}
    node.sysctl["net.ipv4.tcp_syncookies"] = "0"  # Or no flood that a lab can make would be felt.
    node.startup.append(START_NGINX)
    builder.place("web_server", node=node.name, ip=port.ip, site=name)
    return Website(name, port.ip, node.name)


def balance(builder: Builder, port: Port, name: str, farm: Sequence[Port]) -> Website:
    builder.need("haproxy")
    node = builder.node_of(port)
    node.tier = "balancer"
    for server in farm:
        serve_web(builder, server, name)
        builder.check(Http(at=node.name, http=f"http://{server.ip}/"))
    servers = "".join(f"  server {server.node} {server.ip}:80\n" for server in farm)
    node.files["/etc/haproxy/haproxy.cfg"] = _HAPROXY.format(site=name.partition(".")[0]) + servers
    node.startup.append("haproxy -D -f /etc/haproxy/haproxy.cfg")
    builder.place("balancer", node=node.name, ip=port.ip, site=name)
    return Website(name, port.ip, node.name)


def _start_dnsmasq(builder: Builder, port: Port, lines: list[str]) -> None:
    builder.need("dnsmasq")
    node = builder.node_of(port)
    node.files["/etc/dnsmasq.conf"] = "\n".join(lines) + "\n"
    builder.daemon(node, "dnsmasq --no-daemon")  # As a daemon it insists on changing its groups.


def serve_dns(builder: Builder, port: Port, sites: Sequence[Website], lans: Sequence[Lan] = ()) -> None:
    """It knows the sites and the members of these LANs, or of all. Those with a fixed address are pointed at it."""
    members = [member for lan in lans or builder.lans for member in lan.members]
    records = {site.name: site.ip for site in sites} | {f"{each.node}.{DOMAIN}": each.ip for each in members}
    lines = ["no-resolv", "no-hosts", f"local=/{DOMAIN}/", *(f"host-record={n},{ip}" for n, ip in records.items())]
    _start_dnsmasq(builder, port, lines)
    builder.node_of(port).tier = "dns"
    for member in members:
        if member.node not in builder.leased:
            builder.node_of(member).files["/etc/resolv.conf"] = f"search {DOMAIN}\nnameserver {port.ip}\n"
    builder.place("dns_server", node=port.node, port=port.name, ip=port.ip)


def serve_dhcp(builder: Builder, port: Port, lans: Sequence[Lan], resolver: Port) -> None:
    """Each LAN's router relays to it. Every client has a reservation, so the plan knows its address."""
    lines = ["port=0", "no-ping", "dhcp-authoritative", f"dhcp-option=option:domain-name,{DOMAIN}"]
    relays: dict[str, list[Lan]] = {}
    for lan in lans:
        tag = f"net{lan.subnet.network_address.packed[2]}"
        lines += ["", f"dhcp-range=set:{tag},{lan.subnet[0]},static,{lan.subnet.netmask},12h"]
        lines += [f"dhcp-option=tag:{tag},option:router,{lan.gateway.ip}"]
        lines += [f"dhcp-option=tag:{tag},option:netmask,{lan.subnet.netmask}"]
        lines += [f"dhcp-option=tag:{tag},option:dns-server,{resolver.ip}"]
        relays.setdefault(lan.gateway.node, []).append(lan)
        for member in lan.members:
            lines.append(f"dhcp-host={member.mac},{member.ip}")
            client = builder.node_of(member)
            client.files["/etc/udhcpc/default.script"] = _LEASE_SCRIPT
            builder.daemon(client, f"busybox udhcpc -f -S -i {member.name} -T 1 -t 10 -A 1")
        builder.place(
            "dhcp_scope",
            node=port.node,
            tag=tag,
            subnet=lan.subnet,
            network=lan.subnet[0],
            netmask=lan.subnet.netmask,
            resolver=resolver.ip,
        )
    _start_dnsmasq(builder, port, lines)
    builder.node_of(port).tier = "dhcp"
    for served in relays.values():
        _start_dnsmasq(
            builder, served[0].gateway, ["port=0", *(f"dhcp-relay={s.gateway.ip},{port.ip}" for s in served)]
        )


def browse(builder: Builder, clients: Sequence[Port], sites: Sequence[Website], by_name: bool = True) -> None:
    """Each client keeps visiting up to two of the sites. However many there are, the load stays light."""
    pause = max(2, 2 * len(clients) // _VISITS_A_SECOND)
    for number, client in enumerate(clients):
        node = builder.node_of(client)
        own = [sites[(number + step) % len(sites)] for step in range(min(2, len(sites)))]
        urls = [site.url if by_name else f"http://{site.ip}/" for site in own]
        visit = 'busybox wget -q -T 3 -O /dev/null "$url"'
        node.files["/opt/bin/browse"] = f"#!/bin/sh\nwhile sleep {pause}; do\n  for url; do {visit}; done\ndone\n"
        node.startup.append(f"setsid -f browse {' '.join(urls)} >/dev/null 2>&1")
        if by_name:
            builder.check(Dns(at=node.name, dns=own[0].name, gives=own[0].ip))
        for site, url in zip(own, urls, strict=True):
            builder.check(Http(at=node.name, http=url, within=1))
            builder.place(
                "visit",
                node=node.name,
                port=client.name,
                ip=client.ip,
                site=site.name if by_name else None,
                url=url,
                server=site.node,
                server_ip=site.ip,
            )
