"""No planted secret reaches the service's database, log, pages or notifications."""

import io
import socket
import sqlite3
import zipfile
import zlib
from contextlib import closing

import pytest
from openpyxl import Workbook

import rootward
from rootward.readers.redacted_copy import redacted_copy
from tests.secrets.forms import MARK, planted
from tests.secrets.incident import FILES, LOG
from tests.service.rig import DRIVE, SPINE_DIES
from tests.service.serving import Chat
from tests.support import until

_HEADER, *_ROWS = DRIVE.decode().split("\n")
TITLE = planted("export of ftp://ops:@@@192.0.2.9")
WITH_A_COLUMN = "\n".join([TITLE, f"{_HEADER},apn password,note", *(planted(f"{row},@@,token=@@") for row in _ROWS)])


def test_nothing_that_the_service_keeps_or_sends_has_a_secret(serve, tmp_path):
    with Chat() as chat:
        served = serve("--syslog-port", 0, ROOTWARD_WEBHOOK=chat.url)
        served.send(SPINE_DIES)
        for name in ("all.log", "alerts.csv", "webhook.json"):
            served.post(FILES[name], "/api/v1/alerts")
        with socket.create_connection(served.syslog) as sender:
            sender.sendall("\n".join([*LOG, "leaf1: %ACME-2-LAST: the last line"]).replace("leaf1", "leaf2").encode())
        until(lambda: "the last line" in served.ask("GET", "/api/v1/blind-spots").text)
        for name, text in (FILES | {"drive.csv": WITH_A_COLUMN}).items():
            upload = served.post(text, f"/api/v1/uploads?name={name}")
        note = {"note": planted("they had changed it: snmp-server community @@")}
        assert served.ask("PUT", f"/api/v1/incidents/{upload['id']}/review", json=note).ok
        paths = [f"{start}/incidents/{each['id']}" for each in served.incidents() for start in ("", "/api/v1")]
        texts = [served.ask("GET", path).text for path in (*paths, "/", "/api/v1/blind-spots")]
        texts += [served.whole_log(), *until(lambda: chat.texts)]
    with closing(sqlite3.connect(tmp_path / "data/rootward.db")) as database:
        texts += [
            *database.iterdump(),
            *(zlib.decompress(row).decode() for (row,) in database.execute("SELECT zipped FROM documents")),
        ]
    assert sum("<redacted>" in text for text in texts) > 400
    assert [text[max(text.find(MARK) - 80, 0) :][:120] for text in texts if MARK in text] == []


def as_workbook(text):
    book, saved = Workbook(), io.BytesIO()
    for row in text.split("\n"):
        book.active.append(row.split(","))
    book.save(saved)
    return saved.getvalue()


def as_zip(text):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as archive:
        archive.writestr("day/a.csv", text)
        archive.writestr("day/b.csv", f"{TITLE}\n{DRIVE.decode()}".encode("utf-16"))
    return saved.getvalue()


@pytest.mark.parametrize("saved", [str.encode, as_workbook, as_zip])
def test_the_kept_copy_of_a_radio_export_reads_as_the_upload_did(write, saved):
    data = saved(WITH_A_COLUMN)
    copy = redacted_copy("drive", data)
    parts = (
        [copy]
        if saved is str.encode
        else list(map((archive := zipfile.ZipFile(io.BytesIO(copy))).read, archive.namelist()))
    )
    assert not any(MARK.encode() in part.replace(b"\0", b"") for part in parts)
    before, after = (rootward.diagnose(write("drive", each)) for each in (data, copy))
    assert before.verdict == "fault" and (after.causes, after.sessions) == (before.causes, before.sessions)
