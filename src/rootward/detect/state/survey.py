"""The state that is read from every device in scope. What it shows decides what more is read."""

from rootward.detect.state.case import Case
from rootward.network.device import Device
from rootward.network.inventory import LINUX
from rootward.platforms.probes import state
from rootward.platforms.probes.probe import Probe
from rootward.platforms.vendors import catalog as vendors

WHO_HAS_WHAT = "learn each device's ports and addresses"
_EVERYWHERE = {
    "read routes and neighbours": (state.ROUTES, state.POLICY_RULES, state.NEIGHBOURS),
    "read filters, queues and kernel settings": (state.FILTERS, state.QUEUES, state.SETTINGS),
    "see what runs and what listens": (state.PROCESSES, state.SOCKETS, state.SERVICE_FILES),
}
_FILTER_SIDES = {"clsact": ("ingress", "egress"), "ingress": ("ingress",), "prio": ("root",), "htb": ("root",)}
_DAEMONS = {"bgpd": "bgp", "ospfd": "ospf", "isisd": "isis"}


def survey(case: Case) -> None:
    for device in case.devices.values():
        if device.platform != LINUX:
            for table, probes in vendors.survey(device.platform).items():
                for probe in probes:
                    case.ask(device, probe, WHO_HAS_WHAT if table == "ports" else "read routes and routing protocols")
        elif case.ask(device, state.PORTS, WHO_HAS_WHAT) or device.answered:
            _read_linux(case, device)


def _read_linux(case: Case, device: Device) -> None:
    for why, probes in _EVERYWHERE.items():
        for probe in probes:
            case.ask(device, probe, why)
    running = {process.name for process in device.processes}
    more: list[tuple[str, Probe | None]] = []
    if "zebra" in running or case.network.is_router(device):
        more += [("read routes and routing protocols", state.SAVED_CONFIG)]
    if "zebra" in running:
        names = [name for daemon, name in _DAEMONS.items() if daemon in running]
        protocols = state.protocols(names + ["evpn"] * any(port.vni is not None for port in device.ports.values()))
        more += [("read routes and routing protocols", probe) for probe in (state.ROUTING, protocols)]
    if any(port.kind == "bridge" for port in device.ports.values()):
        more += [("read routes and neighbours", state.BRIDGE_TABLE)]
    if case.position(device, state.FILTERS) in case.facts.unread:
        more += [("read filters, queues and kernel settings", state.LEGACY_FILTERS)]
    if any(port.kind == "wireguard" or "wireguard-go" in running for port in device.ports.values()):
        more += [("read tunnels", state.TUNNELS)]
    classful = (queue.port for queue in device.queues if queue.kind in ("htb", "hfsc") and not queue.is_class)
    more += [("read filters, queues and kernel settings", state.classes(port)) for port in classful]
    for queue in device.queues:
        sides = _FILTER_SIDES.get(queue.kind, ())
        more += [
            ("read filters, queues and kernel settings", state.classifiers(queue.port, side))
            for side in sides
            if not queue.is_class
        ]
    if "ovsdb-server" in running:
        bridges = device.switch.bridges if device.switch else []
        tables = [state.openflow(what, name) for name in bridges for what in state.OPENFLOW_TABLES]
        more += [("read OpenFlow tables", probe) for probe in (state.SWITCH, *tables)]
    if running & {"kube-apiserver", "k3s", "k3s-server"}:
        more += [("read Kubernetes objects", probe) for probe in (state.CLUSTER, state.CLUSTER_DNS)]
    if device.files and device.files.web_root:
        more += [("see what runs and what listens", state.large_files(device.files.web_root))]
    for why, wanted in more:
        case.ask(device, wanted, why)
