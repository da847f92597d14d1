import os
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import pytest

from rootward.readers.options import checked_options
from rootward.util.errors import InputError
from rootward.workers.base import WorkFailed, in_order
from rootward.workers.local import LocalWorkers


@pytest.fixture
def workers():
    with closing(LocalWorkers(1)) as pool:
        yield pool


def test_a_process_is_used_again_and_gets_what_is_shared(workers):
    assert workers.run(os.getpid, 60) == workers.run(os.getpid, 60) != os.getpid()
    assert [workers.run(bytes.upper, 60, shared) for shared in (b"a", b"a", b"b")] == [b"A", b"A", b"B"]


@pytest.mark.parametrize(
    ("work", "seconds", "message"),
    [
        (partial(os._exit, 3), 60, "its process died"),
        (partial(time.sleep, 600), 0.1, "did not end"),
        (partial(int, "x"), 60, "ValueError"),
    ],
)
def test_work_that_dies_hangs_or_crashes_leaves_the_pool_whole(workers, work, seconds, message):
    with pytest.raises(WorkFailed, match=message):
        workers.run(work, seconds)
    assert workers.run(partial(abs, -1), 60) == 1


def test_a_process_that_dies_half_way_through_its_reply_is_noticed(workers):
    half_a_reply = """
import multiprocessing.connection, os
def send(line, data):
    os.write(line.fileno(), len(data).to_bytes(4, "big") + data[:5])
    os._exit(1)
multiprocessing.connection.Connection._send_bytes = send
"""
    with pytest.raises(WorkFailed, match="its process died"):
        workers.run(partial(exec, half_a_reply, {}), 60)


def test_work_that_hangs_does_not_take_other_work_with_it(tmp_path):
    go = tmp_path / "go"
    wait = f"import os, time\nwhile not os.path.exists({str(go)!r}): time.sleep(0.01)"
    with closing(LocalWorkers(2)) as workers, ThreadPoolExecutor() as threads:
        other = threads.submit(workers.run, partial(exec, wait), 60)
        with pytest.raises(WorkFailed, match="did not end"):
            workers.run(partial(time.sleep, 600), 0.5)
        go.touch()
        assert other.result() is None


def test_what_work_tells_on_its_way_is_heard_in_order(workers):
    heard = []
    work = partial(exec, "tell(1); tell('x' * 10**6)")
    assert workers.run(partial(telling, work), 60, hear=heard.append) is None
    assert heard == [1, "x" * 10**6]
    with pytest.raises(WorkFailed, match="its process died"):
        workers.run(partial(telling, partial(exec, "tell(2); import os; os._exit(1)")), 60, hear=heard.append)
    assert heard[2:] == [2]


def telling(work, tell):
    return work({"tell": tell})


def test_bad_input_keeps_its_hint(workers):
    with pytest.raises(InputError, match="for example: --year"):
        workers.run(partial(checked_options, "UTC", 1, None, None, {}), 60)


def test_results_come_in_order():
    assert [each.result() for each in in_order(lambda n: time.sleep(0.002 * (n % 3)) or n, range(40), 3)] == [
        *range(40)
    ]
