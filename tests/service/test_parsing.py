import gc

import pytest

from rootward.cli.options import load_site
from rootward.pipeline.jobs import packed
from rootward.service.parsing import parse_body
from rootward.util.errors import InputError
from tests.service.rig import SPINE_DIES
from tests.support import START


def test_a_worker_collects_garbage_again_after_a_body_that_it_took_or_refused():
    site_pickle, now = packed(load_site(None, None, "UTC", START.year)), START.timestamp()
    assert len(parse_body("alerts", "\n".join(SPINE_DIES).encode(), now, site_pickle).arrivals) == len(SPINE_DIES)
    assert gc.isenabled()
    with pytest.raises(InputError, match="found no alerts"):
        parse_body("alertmanager", b"nothing to read", now, site_pickle)
    assert gc.isenabled()
