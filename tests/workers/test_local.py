import os
import time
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


def test_bad_input_keeps_its_hint(workers):
    with pytest.raises(InputError, match="for example: --year"):
        workers.run(partial(checked_options, "UTC", 1, None, None, {}), 60)


def test_results_come_in_order():
    assert [each.result() for each in in_order(lambda n: time.sleep(0.002 * (n % 3)) or n, range(40), 3)] == [
        *range(40)
    ]
