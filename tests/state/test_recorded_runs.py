from benchmarks.transcripts import scores
from tests.support import outside_data


def test_it_beats_the_recorded_models_and_is_seldom_wrong():
    found = scores(outside_data("nika-traces"))
    assert found["right"] >= 0.35 and found["right on GPT-5's runs"] >= 0.5
    assert found["right when it names a cause"] >= 0.85 and found["called healthy"] == 0
