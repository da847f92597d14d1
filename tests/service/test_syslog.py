import asyncio
import socket
import subprocess
import threading
from ipaddress import ip_network

from hypothesis import given
from hypothesis import strategies as st

from rootward.service import syslog
from rootward.service.auth import bound
from rootward.service.syslog import MAX_FRAME_BYTES, Frames, Listener
from rootward.service.telemetry import Metrics
from tests.service.rig import SPINE_DIES
from tests.service.serving import snippet
from tests.support import program, until

MESSAGES = st.lists(st.tuples(st.binary(max_size=40).map(lambda text: b"<13>" + text), st.booleans()), max_size=8)


def cut(stream, size):
    frames = Frames()
    return [frame for at in range(0, len(stream), size) for frame in frames.feed(stream[at : at + size])], frames.rest()


@given(MESSAGES, st.integers(1, 50))
def test_both_framings_come_apart_wherever_the_stream_is_cut(messages, size):
    texts = [text if is_counted else text.replace(b"\n", b"").replace(b"\0", b"") for text, is_counted in messages]
    framed = (
        b"%d %s" % (len(text), text) if each[1] else text + b"\n" for text, each in zip(texts, messages, strict=True)
    )
    assert cut(b"".join(framed), size) == (texts, b"")


def test_a_message_that_is_too_long_is_cut_and_the_next_is_whole():
    long = b"<13>" + b"x" * 5 * MAX_FRAME_BYTES
    for stream in (long + b"\n<1>b\n<1>c", b"%d %s<1>b\n<1>c" % (len(long), long)):
        assert cut(stream, 9000) == ([long[:MAX_FRAME_BYTES], b"<1>b"], b"<1>c")


def test_udp_and_tcp_and_a_clean_stop(serve):
    service = serve("--syslog-port", "0")
    lines = [f"<187>{line}".encode() for line in SPINE_DIES]
    with socket.socket(type=socket.SOCK_DGRAM) as udp, socket.create_connection(service.syslog) as tcp:
        for line in lines[:3]:
            udp.sendto(line, service.syslog)
        tcp.sendall(lines[3] + b"\n" + b"%d %s" % (len(lines[4]), lines[4]))
        until(lambda: service.metric("rootward_records_total") == 5)
        assert [each["roots"][0]["resource"] for each in service.incidents()] == ["node/spine1"]
        udp.sendto(lines[5], service.syslog)
        service.process.terminate()
        assert service.process.wait(60) == 0
    assert service.logged()[-1]["event"] == "stopped"
    assert [each["records"] for each in serve().incidents()] == [6]


def test_the_manuals_rsyslog_snippet_relays(serve, tmp_path):
    service = serve("--syslog-port", "0")
    port = tmp_path / "port"
    source = f'module(load="imtcp")\ninput(type="imtcp" address="127.0.0.1" port="0" listenPortFileName="{port}")\n'
    forwarding = snippet("omfwd").replace("rootward.example.net", "127.0.0.1").replace("5514", str(service.syslog[1]))
    (tmp_path / "rsyslog.conf").write_text(source + forwarding)
    command = [program("rsyslogd", "/usr/sbin/rsyslogd"), "-n", "-iNONE", "-f", tmp_path / "rsyslog.conf"]
    with subprocess.Popen(command) as relay:
        try:
            with socket.create_connection(("127.0.0.1", int(until(lambda: port.exists() and port.read_text())))) as tcp:
                tcp.sendall("".join(f"<187>{line}\n" for line in SPINE_DIES).encode())
            until(lambda: service.metric("rootward_records_total") == 8)
        finally:
            relay.kill()
    assert [each["roots"][0]["resource"] for each in service.incidents()] == ["node/spine1"]


class SlowStore:
    def __init__(self):
        self.lines, self.may_go_on = [], threading.Event()

    def take_syslog(self, lines, received):
        self.may_go_on.wait(60)
        self.lines += lines["127.0.0.1"]


def test_under_overload_tcp_waits_and_what_udp_loses_is_counted(monkeypatch):
    monkeypatch.setattr(syslog, "MAX_BUFFERED_BYTES", 20_000)
    store, metrics, stopping = SlowStore(), Metrics(), asyncio.Event()
    with bound("127.0.0.1", 0, is_udp=True) as udp, bound("127.0.0.1", 0) as tcp:
        listener = Listener(udp, tcp, [ip_network("127.0.0.1")], store, metrics)
        thread = threading.Thread(target=lambda: asyncio.run(listener.run(stopping)), daemon=True)
        thread.start()
        with socket.socket(type=socket.SOCK_DGRAM) as sender, socket.socket(type=socket.SOCK_DGRAM) as stranger:
            stranger.bind(("127.0.0.2", 0))
            stranger.sendto(b"<13>stranger", udp.getsockname())
            for number in range(3000):
                sender.sendto(b"<13>udp %d" % number, udp.getsockname())
        with socket.create_connection(tcp.getsockname()) as stream:
            stream.sendall(b"".join(b"<13>tcp %d\n" % number for number in range(3000)))
            store.may_go_on.set()
        until(lambda: len(store.lines) + metrics.lost_so_far() == 6001)
        stopping.set()
        thread.join(60)
    assert sum("tcp" in line for line in store.lines) == 3000 and metrics.lost_so_far() > 1
    assert "<13>stranger" not in store.lines
