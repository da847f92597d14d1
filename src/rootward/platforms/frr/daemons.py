"""Which of FRR's daemons should run, and do not."""

from rootward.network.citation import Citation
from rootward.network.device import Device


def dead_daemons(device: Device) -> dict[str, Citation]:
    dead = {name: source for name, source in device.absent_daemons.items() if name == "zebra"}
    saved, listing = device.saved_config, device.processes.complete
    if not saved or not listing:
        return dead
    needed = [name for name, process in (("bgpd", saved.bgp), ("ospfd", saved.ospf), ("isisd", saved.isis)) if process]
    if needed:
        alive = {process.name for process in device.processes.rows if process.state not in ("stopped", "ended")}
        dead |= {name: listing for name in ("zebra", *needed) if name not in alive}
    return dead
