"""Random storms on the fabric of tests/support.py."""

from hypothesis import strategies as st

from tests.support import LEAVES, SPINES, bgp, commit, downlink, line, login, uplink

seconds = st.one_of(st.integers(0, 6), st.integers(0, 400), st.sampled_from([3600, 3601, 7200]))
leaves, spines = st.sampled_from(LEAVES), st.sampled_from(SPINES)
devices = st.one_of(leaves, spines)
link_states = st.sampled_from(["down", "down", "up", "administratively down"])
session_states = st.sampled_from(
    ["Up", "Down - Interface flap", "Down - hold time expired", "Down - User clear requested", "Down - Admin. shutdown",
     "Down - BGP Notification received, administrative reset"]
)  # fmt: skip
messages = st.sampled_from(
    ["%PLATFORM-2-PS_FAIL: Power supply 2 failed", "%SYS-3-CPUHOG: Task is running", "%SYS-5-RELOAD: Reload requested",
     "%ZORP-2-QUUX: wedged", "%ZORP-6-FINE: fine", "%MODULE-2-MOD_FAIL: Module 1 failed", "%SYS-5-RESTART: System restarted",
     "%TRANSCEIVER-6-REMOVED: Transceiver module removed from Ethernet1/1", "%SYS-2-MALLOCFAIL: Memory allocation failed"]
)  # fmt: skip
storms = st.lists(
    st.one_of(
        st.builds(uplink, seconds, leaves, spines, link_states),
        st.builds(downlink, seconds, spines, leaves, link_states),
        st.builds(bgp, seconds, leaves, spines, session_states),
        st.builds(bgp, seconds, spines, leaves, session_states),
        st.builds(commit, seconds, devices),
        st.builds(login, seconds, devices),
        st.builds(line, seconds, devices, messages),
        st.just("not a log line"),
    ),
    min_size=4,
    max_size=40,
)
