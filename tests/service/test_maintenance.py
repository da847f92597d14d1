"""Formats, retention, backup and restore, on both databases."""

import gzip
import json
import sqlite3
import time
import zlib
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import JSON, MetaData, create_engine, make_url

import rootward
from rootward.service.store import formats, incidents, maintenance, reviews, tables
from rootward.service.store.database import Database
from rootward.util.errors import InputError
from tests.service.rig import PASTE, SPINE_DIES, SPINE_RETURNS, Rig, blamed
from tests.support import ROOT, login, roots, uplink

SAMPLES = ROOT / "tests" / "samples"


def where(url, folder):
    return ("--database", url) if url else ("--data", folder)


def test_the_migrations_make_the_tables_that_the_code_uses(database):
    with database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), tables.metadata) == []


def sample(name):
    return gzip.decompress((SAMPLES / f"database-format-{name}.db.gz").read_bytes())


def left_by_format_1(write, url, name):
    """As the service of that time left it: in the folder `new`, or in PostgreSQL."""
    file = write("old.db" if url else "new/rootward.db", sample(name))
    if url:
        old, new = create_engine(f"sqlite:///{file}"), create_engine(make_url(url).set(drivername="postgresql+psycopg"))
        with old.connect() as source, new.begin() as target:
            formats.migrate(target, "1")
            (found := MetaData()).reflect(source, only=lambda name, _: name != "alembic_version")
            for table in found.sorted_tables:
                for column in table.columns:
                    if isinstance(column.type, JSON):
                        column.type = JSON(none_as_null=True)
                for row in source.execute(table.select()).mappings():
                    target.execute(table.insert(), dict(row))
        old.dispose()
        new.dispose()


def test_keys_that_format_1_let_through_are_redacted_when_it_is_opened(write, tmp_path):
    left_by_format_1(write, None, "1")
    leak = "logged command:standby 1 authentication hunter2"
    with closing(sqlite3.connect("new/rootward.db")) as old, old:
        old.execute("UPDATE records SET text = ?, message = ? WHERE id = 1", (leak, leak))
        diagnosis = json.dumps({"summary": "The password differs.", "evidence": [{"text": leak}]})
        old.execute("UPDATE documents SET zipped = ? WHERE name = 'diagnosis'", (zlib.compress(diagnosis.encode()),))
    with Database.open(tmp_path / "new", None) as database, database.reading() as connection:
        clean = leak.replace("hunter2", "<redacted>")
        assert connection.exec_driver_sql("SELECT text, message FROM records WHERE id = 1").one() == (clean, clean)
        stored = connection.exec_driver_sql("SELECT zipped FROM documents WHERE name = 'diagnosis'").scalar()
        assert zlib.decompress(stored).decode() == diagnosis.replace(leak, clean)


def test_an_incident_that_format_1_had_finished_probing_can_be_probed_again(write, tmp_path):
    left_by_format_1(write, None, "1")
    with closing(sqlite3.connect("new/rootward.db")) as old, old:
        assert old.execute("UPDATE incidents SET probings = 3").rowcount
    with Database.open(tmp_path / "new", None) as database, database.reading() as connection:
        assert connection.exec_driver_sql("SELECT max(probings) FROM incidents").scalar() == 0


@pytest.mark.parametrize(("name", "is_a_backup"), [("1", True), ("1", False), ("2", True)])
def test_a_database_of_each_format_opens_whole_and_goes_on(cli, write, url, topology, name, is_a_backup):
    if is_a_backup:
        assert cli("store", "restore", write("old.db", sample(name)), *where(url, "new")).status == 0
    else:
        left_by_format_1(write, url, name)
    with Database.open(Path("new"), url) as database:
        rig = Rig(database, topology)
        incident = rig.settled(q="spine1")[0]
        assert (blamed(incident), incident.review.outcome) == ([("device_down", ["spine1"])], "right")
        assert incident.review.is_current and incident.review.judged.roots == incident.roots
        assert len(rig.diagnosis(incident.id).evidence) == 8 and rig.page(q="drive.csv").total == 1
        assert rig.send(*SPINE_DIES).new == 0
        rig.send(*SPINE_RETURNS)
        assert rig.settled(q="spine1")[0].status == "closed"
        assert rig.review(incident.id, note="again").review.id > incident.review.id


def test_reviews_of_format_1_keep_their_words_and_are_not_taken_for_a_later_roots(write, url, topology):
    left_by_format_1(write, url, "1-reviews")
    with Database.open(Path("new"), url) as database, database.reading() as connection:
        rig = Rig(database, topology)
        found = {each.review.note: each for each in rig.page().incidents}
        assert {note: (each.review.outcome, each.review.is_current) for note, each in found.items()} == {
            "confirmed, and then the root changed": ("right", False),
            "corrected": ("wrong", True),
            "a paste": ("right", True),
            "three sessions": ("right", True),
        }
        assert found["confirmed, and then the root changed"].review.types == ["link_down"]
        assert tuple(reviews.accuracy(connection).model_dump().values()) == (4, 3, 1, 0)
        assert len(reviews.case_bank(connection, None)) == 2
        truths = list(map(json.loads, dict(reviews.case_folder(connection))["truth.jsonl"].splitlines()))
        assert [each["note"] for each in truths if "missing" in each] == ["a paste"] and len(truths) == 4
        assert rig.diagnoser.upload("paste.txt", PASTE) == found["a paste"].id
        rig.review(fleet := found["three sessions"].id, session="fleet/phone2")
        with database.reading() as now:
            assert b"missing" not in dict(reviews.case_folder(now))["truth.jsonl"]
            assert [each.session for each in reviews.history(now, incidents.find(now, fleet))] == [None, "fleet/phone2"]


def test_backing_up_and_exporting_format_1_leave_it_to_its_own_service(cli, write, url):
    left_by_format_1(write, url, "1-reviews")
    assert cli("store", "export", "history", *where(url, "new")).status == 0
    assert len(Path("history/truth.jsonl").read_text().splitlines()) == 4
    assert cli("store", "backup", "monday.db", *where(url, "new")).status == 0
    with Database.in_file(Path("monday.db")) as backup, backup.reading() as connection:
        assert reviews.accuracy(connection).reviewed == 4 and len(incidents.latest_briefs(connection, 9)) == 4
    engine = create_engine(make_url(url).set(drivername="postgresql+psycopg") if url else "sqlite:///new/rootward.db")
    with engine.connect() as connection:
        assert formats.format_of(connection, "") == "1"
    engine.dispose()


def test_records_of_format_1_open_and_newer_ones_are_refused(write, topology):
    sample = SAMPLES / "records-format-1.jsonl"
    assert roots(rootward.diagnose(sample, topology)) == [("device_down", "node/spine1")]
    with pytest.raises(InputError, match="record format 2 is newer"):
        rootward.diagnose(write("new.jsonl", sample.read_text().replace('_record": 1', '_record": 2')))


@pytest.mark.parametrize(("good", "bad"), [('"text"', '"texts"'), ('"time": ', '"time": -'), ('d": 1', 'd": "one"')])
def test_a_damaged_record_is_named_and_the_rest_are_read(write, topology, good, bad):
    first, *rest = (SAMPLES / "records-format-1.jsonl").read_text().splitlines()
    diagnosis = rootward.diagnose(write("cut.jsonl", "\n".join([first.replace(good, bad), *rest])), topology)
    assert (diagnosis.accounting.read, diagnosis.accounting.unread) == (len(rest) + 1, 1)
    assert "cut.jsonl:1: this record is damaged" in " ".join(diagnosis.warnings)


def test_a_newer_database_is_refused_by_name(database, url, tmp_path):
    with database.writing() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '99'")
    with pytest.raises(InputError, match="database format 99 is newer"):
        Database.open(tmp_path / "data", url)


def test_what_is_not_our_database_is_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / "other.db")) as other:
        other.execute("CREATE TABLE theirs (x)")
    (tmp_path / "text.db").write_text("not a database, and long enough to show it " * 9)
    for name, message in (("other.db", "another program's"), ("text.db", "cannot open the database")):
        with pytest.raises(InputError, match=message):
            Database.in_file(tmp_path / name)


def test_a_database_that_is_down_is_named_without_its_password(cli, tmp_path):
    result = cli("store", "backup", "b.db", "--database", f"postgresql://ops:hunter2x@/x?host={tmp_path}")
    assert result.status == 2 and "cannot open the database" in result.err and "hunter2x" not in result.err


def test_a_backup_restores_into_the_other_database(rig, cli, url, postgresql, topology):
    rig.send(*SPINE_DIES, login(1, "leaf1"))
    rig.review(rig.settled()[0].id, note="seen")
    assert cli("store", "backup", "monday.db", *where(url, "data")).status == 0
    assert "this exists already" in cli("store", "backup", "monday.db", *where(url, "data")).err
    assert "not empty" in cli("store", "restore", "monday.db", *where(url, "data")).err
    other = None if url else postgresql()
    assert cli("store", "restore", "monday.db", *where(other, "new")).status == 0
    with Database.open(Path("new"), other) as database:
        restored = Rig(database, topology)
        assert all(restored.rows(table) == rig.rows(table) for table in tables.metadata.sorted_tables)
        assert restored.send(uplink(90_000, "leaf1", "spine2")).incidents == [2]


def test_retention_drops_the_old_and_keeps_what_was_reviewed(rig):
    rig.send(*SPINE_DIES, login(1, "leaf1"), uplink(90_000, "leaf2", "spine2"))
    rig.review(reviewed := rig.settled()[0].id)
    before = time.time()
    [recent] = rig.send(uplink(200_000, "leaf3", "spine2")).incidents
    while maintenance.delete_expired(rig.database, before):
        pass
    assert [each.id for each in rig.settled()] == [reviewed, recent]
    assert [row.pile for row in rig.rows(tables.records)] == [recent]
    with rig.database.reading() as connection:
        assert dict(reviews.case_folder(connection))[f"cases/{reviewed}/records.jsonl"].count(b"\n") == 9
