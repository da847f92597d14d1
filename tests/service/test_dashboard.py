"""The dashboard, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.service.rig import DRIVE, SPINE_DIES, alert, webhook
from tests.service.serving import Served
from tests.support import LEAVES, downlink, line, port_state, until, uplink


@pytest.fixture
def visit(browser):
    """The test fails if a script fails, the policy blocks anything, or the page calls anyone else."""
    expect.set_options(timeout=30_000)
    trouble, pages = [], []

    def visit(service, path="/", **options):
        pages.append(page := browser.new_page(**options))
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("console", lambda said: "Failed to load resource" in said.text or trouble.append(said.text))
        page.on("request", lambda request: request.url.startswith(service.url) or trouble.append(request.url))
        page.goto(service.url + path)
        return page

    yield visit
    for page in pages:
        page.close()
    assert trouble == []


def test_an_incident_appears_grows_and_is_confirmed(serve, visit):
    service = serve()
    page = visit(service)
    expect(page.locator("#list")).to_contain_text(f"{service.url}/api/v1/alerts/alertmanager")
    service.send(SPINE_DIES[:1])
    page.get_by_role("link", name="leaf1 Ethernet1/41").click()
    expect(page.locator(".step")).to_have_count(1)
    page.get_by_role("button", name="Correct it").click()
    page.get_by_label("Note").fill("half a sen")
    page.evaluate("window.wasNeverReloaded = true")
    service.send([*SPINE_DIES, *(downlink(0, "spine1", leaf) for leaf in LEAVES)])
    service.send([line(-2, "spine1", "%PLATFORM-2-MOD_PWRFAIL: Module 1 failed to get power (Serial number X)")])
    expect(page.locator(".step.root")).to_contain_text("line card")
    expect(page.locator(".step")).to_have_count(3)
    expect(page.get_by_label("Note")).to_have_value("half a sen")
    expect(page.get_by_label("Note")).to_be_focused()
    assert page.evaluate("window.wasNeverReloaded")
    page.get_by_role("button", name="Confirm this root").click()
    expect(page.locator("#reviewed")).to_contain_text("Confirmed: linecard_failure on spine1. half a sen")
    page.get_by_role("link", name="Incidents").click()
    expect(page.locator("#accuracy")).to_contain_text("1 right, 0 wrong")
    service.kill()
    expect(page.locator("#offline")).to_be_visible()


def test_a_slow_answer_does_not_put_off_the_next_refresh(serve, visit):
    service = serve()
    service.send(SPINE_DIES[:1])
    page = visit(service, f"/incidents/{service.incidents()[0]['id']}")
    # By the page's own clock, each answer now takes 1,000 s.
    page.evaluate("""() => {
        const [now, ask, later] = [performance.now.bind(performance), window.fetch, window.setTimeout];
        let waited = 0;
        window.pauses = [];
        performance.now = () => now() + waited;
        window.fetch = (...given) => ask(...given).finally(() => (waited += 1e6));
        window.setTimeout = (then, pause) => (pauses.push(pause), later(then, pause));
    }""")
    assert until(lambda: page.evaluate("pauses"))[0] == 500


def test_search_correction_and_an_incident_that_merges(serve, visit):
    service = serve()
    service.send([uplink(0, "leaf1", "spine1"), port_state(2, "sw1", "Gi0/1")])
    first, _ = service.incidents()
    page = visit(service, viewport={"width": 390, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    page.get_by_role("searchbox").fill("sw1")
    page.keyboard.press("Enter")
    expect(page.locator(".incidents li")).to_have_count(1)
    page.locator(".incidents a").click()
    service.send(SPINE_DIES)
    expect(page).to_have_url(f"{service.url}/incidents/{first['id']}")
    expect(page.locator("h1")).to_contain_text("spine1 went down")
    page.get_by_role("button", name="Correct it").click()
    page.get_by_label("The root's devices").fill("spnie2")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("alert")).to_contain_text('did you mean "spine2"')
    page.get_by_label("The root's devices").fill("spine2")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#reviewed")).to_contain_text("Corrected: a fault on spine2")
    page.get_by_role("link", name="Incidents").click()
    page.get_by_label("Review").select_option("right")
    expect(page.locator("#list")).to_contain_text("None matches")


def test_a_session_is_uploaded_and_its_chain_corrected_and_text_stays_text(serve, visit, write):
    service = serve()
    page = visit(service)
    page.locator("#upload").set_input_files(write("drive.csv", DRIVE))
    page.get_by_role("button", name="Correct it").click()
    page.get_by_label("The true chain").select_option(label="uplink_interference, chain not known")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#reviewed")).to_contain_text("Corrected: uplink_interference")
    markup = "'\"></script><img id=planted src=x>"
    [number] = service.post(
        webhook(alert("InterfaceDown", f"sw{markup}", ifName=markup), alert(markup, f"sw{markup}"))
    )["incidents"]
    service.incidents()
    for path in ("/", f"/?q={markup}", f"/incidents/{number}", "/blind-spots"):
        page.goto(service.url + path)
        expect(page.locator("body")).to_contain_text("planted")
        assert page.locator("img").count() == 0
    page.goto(f"{service.url}/incidents/999")
    expect(page.locator("h2")).to_have_text("There is no such incident")


def test_a_reader_is_told_to_log_in_before_a_review(serve, visit):
    service = serve(**{f"ROOTWARD_{role}_TOKEN": role * 5 for role in ("SEND", "READ", "ADMIN")})
    service.http.auth = ("", "ADMIN" * 5)
    [number] = service.send(SPINE_DIES)["incidents"]
    for role, expected in (("READ", "Log in"), ("ADMIN", "Confirmed:")):
        page = visit(service, f"/incidents/{number}", http_credentials={"username": "x", "password": role * 5})
        page.get_by_role("button", name="Confirm this root").click()
        expect(page.locator("body")).to_contain_text(expected)


def test_the_demo_replays(visit):
    with Served("--demo") as service:
        page = visit(service)
        expect(page.locator("#list")).to_contain_text("A power supply of spine3 failed", timeout=120_000)
        expect(page.locator("#list")).to_contain_text("drive.csv")
