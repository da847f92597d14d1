"""The leaderboard, in a real browser."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from rootward.arena.tools.records import SideEffect, Usage
from tests.arena.bench.made_runs import bench_fixture, edit, healthy, made_run, shell  # noqa: F401
from tests.support import program

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
ONE = {"cases": ["0000000001"], "repeats": 1}


@pytest.fixture(scope="module")
def browser():
    path = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def show(browser, bench, tmp_path):
    """Opens a leaderboard. The test fails if the page logs an error or asks for anything but its own files."""
    page, trouble, asked = browser.new_page(viewport={"width": 1440, "height": 900}), [], []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("console", lambda message: "ERR_FILE_NOT_FOUND" in message.text or trouble.append(message.text))
    page.on("request", lambda request: asked.append(request.url))

    def show(*folders, at=""):
        assert bench("compare", *folders, "--html", "site/the board #1.html").status == 0
        page.goto((tmp_path / "site/the board #1.html").as_uri() + at)
        return page

    show.asked = asked
    yield show
    page.close()
    assert trouble == []
    assert [url for url in asked if not url.startswith((tmp_path / "site").as_uri())] == []


def test_from_the_ranking_to_a_call(show, tmp_path):
    made_run(tmp_path / "a", healthy, steps=[])
    made_run(tmp_path / "b", steps=[shell("r2", "ip link", "eth0 NO-CARRIER")])
    page = show("a", "b")
    expect(page.locator("#ranking tbody th")).to_have_text(["right", "healthy"])
    expect(page.locator(".notice")).to_contain_text("not comparable with NIKA's leaderboard")
    expect(page.locator("#pairs")).to_contain_text("right is ahead of healthy by 0.800")
    assert len(show.asked) == 1

    page.locator("#trials a").first.press("Enter")
    expect(page.locator("#trial")).to_contain_text("bgp_asn_misconfig at node/r2")
    page.get_by_text("r2$ ip link").click()
    expect(page.get_by_text("eth0 NO-CARRIER")).to_be_visible()

    page.get_by_label("Run", exact=True).select_option(label="healthy")
    page.get_by_label("Which trials").select_option("early_stopping")
    page.get_by_label("Search the trials").fill("link_down")
    expect(page.locator("#count")).to_have_text("8 of 20 trials")
    page.locator("#trials a").first.click()
    expect(page.locator("#trial")).to_contain_text("it said healthy without a look")
    page.go_back()
    expect(page.locator("#run")).to_have_value("0")
    page.set_viewport_size({"width": 390, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_long_trial_comes_in_pages_and_can_be_searched(show, tmp_path):
    made_run(tmp_path / "a", steps=[shell("r2", f"ping 10.0.{n}", f"reply {n}.") for n in range(2000)], **ONE)
    page = show("a", at="#0-0000000001-1")
    expect(page.locator("#calls details")).to_have_count(200)
    expect(page.locator("#ranking")).to_contain_text("unofficial: it covers 1 of the 10 cases")
    page.get_by_role("button", name="Show more").click()
    expect(page.locator("#calls details")).to_have_count(400)
    page.get_by_label("Search the calls").fill("reply 1999.")
    expect(page.locator("#calls code")).to_have_text(["r2$ ping 10.0.1999"])


def test_an_agents_text_stays_text_and_its_secrets_stay_out(show, tmp_path):
    markup = '</script><img src="x"><b id="obeyed">'
    said = {"report": markup, "usage": Usage(models=[markup]), "side_effects": [SideEffect(kind="escape", what=markup)]}
    made_run(tmp_path / "a", steps=[shell("r2", markup, f"{markup}\n neighbor r1 password hunter2")], trial=said, **ONE)
    edit(tmp_path / "a/run.json", agent=markup)
    page = show("a", at="#0-0000000001-1")
    page.locator("#calls summary").first.click()
    expect(page.locator("#calls pre").last).to_have_text(f"{markup}\n neighbor r1 password <secret 1>")
    expect(page.locator("#ranking")).to_contain_text(markup)
    assert page.locator("#obeyed, img").count() == 0


def test_a_page_without_its_folder_says_so(show, tmp_path):
    made_run(tmp_path / "a", **ONE)
    page = show("a")
    shutil.rmtree(tmp_path / "site/the board #1_trials")
    page.locator("#trials a").click()
    expect(page.get_by_role("alert")).to_contain_text("Keep the folder the board #1_trials beside the page")


def test_a_second_leaderboard_replaces_only_what_the_first_wrote(bench, tmp_path):
    made_run(tmp_path / "a", **ONE)
    made_run(tmp_path / "b", **ONE)
    assert bench("compare", "a", "b", "--html", "board.html").status == 0
    first, second = sorted((tmp_path / "board_trials").iterdir())
    (mine := second.with_name(f"7{second.name}")).write_text("mine")
    assert bench("compare", "a", "--html", "board.html").status == 0
    assert sorted((tmp_path / "board_trials").iterdir()) == [first, mine]
    page = (tmp_path / "board.html").read_bytes()
    first.write_text("mine too")
    assert bench("compare", "a", "b", "--html", "board.html").status == 2
    assert (first.read_text(), second.exists(), (tmp_path / "board.html").read_bytes()) == ("mine too", False, page)


@pytest.mark.parametrize(
    ("target", "cause"), [(".", "this is a folder"), ("a/run.json/board.html", "cannot write the leaderboard")]
)
def test_a_place_that_cannot_be_written(bench, tmp_path, target, cause):
    made_run(tmp_path / "a", **ONE)
    result = bench("compare", "a", "--html", target)
    assert (result.status, cause in result.err) == (2, True)
