"""How BGP's states and address families are printed, which differs little among platforms."""

from rootward.network.addresses import Family
from rootward.network.protocols import BgpState

_STATES = {
    "idle": BgpState.IDLE,
    "connect": BgpState.CONNECT,
    "active": BgpState.ACTIVE,
    "opensent": BgpState.OPEN_SENT,
    "openconfirm": BgpState.OPEN_CONFIRM,
    "established": BgpState.ESTABLISHED,
}
_FAMILIES: dict[str, Family] = {"ipv4 unicast": "ipv4", "ipv6 unicast": "ipv6", "l2vpn evpn": "evpn"}


def bgp_state(text: str) -> BgpState:
    word = text.lower().replace(" ", "")
    if "admin" in word:
        return BgpState.SHUT_DOWN
    if "pfxct" in word:
        return BgpState.OVER_PREFIX_LIMIT
    return _STATES.get(word.partition("(")[0], BgpState.OTHER)


def bgp_family(heading: str) -> Family:
    return _FAMILIES.get(heading.lower().replace("e-vpn", "evpn"), "other")
