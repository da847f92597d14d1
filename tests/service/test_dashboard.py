"""The dashboard, in a real browser."""

from threading import Event

import pytest
from playwright.sync_api import expect

from benchmarks.scripted_model import sensible
from tests.llm.incidents import UNKNOWN_STORM
from tests.llm.servers import serving
from tests.service.rig import CARD_FAILS, DRIVE, PHONES, SPINE_DIES, alert, webhook
from tests.service.serving import Served
from tests.support import LEAVES, downlink, line, port_state, until, uplink


def sign_in(page, token):
    page.get_by_label("Token").fill(token)
    page.get_by_role("button", name="Sign in").click()


def correct(page, devices, note="", type=""):
    page.get_by_role("button", name="Correct it").click()
    page.get_by_label("The root's devices").fill(devices)
    page.get_by_label("The root's type").select_option(type)
    page.get_by_label("Note").fill(note)
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#reviewed")).to_contain_text(f"Corrected: {type or 'a fault'} on {devices}. {note}")


@pytest.fixture
def visit(browser):
    """The test fails if a script fails, the policy blocks anything, or the page calls anyone else."""
    expect.set_options(timeout=30_000)
    trouble, pages = [], []

    def visit(service, path="/", role="admin", **options):
        pages.append(page := browser.new_page(**options))
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("console", lambda said: "Failed to load resource" in said.text or trouble.append(said.text))
        page.on("request", lambda request: request.url.startswith(service.url) or trouble.append(request.url))
        page.goto(service.url + path)
        if role:
            sign_in(page, service.tokens[role])
            page.wait_for_selector("#logout")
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
    page.get_by_role("button", name="Correct it").click()
    page.get_by_label("Note").fill("typed before the merge")
    service.send(SPINE_DIES)
    expect(page).to_have_url(f"{service.url}/incidents/{first['id']}")
    expect(page.locator("h1")).to_contain_text("spine1 went down")
    page.get_by_label("The root's devices").fill("spnie2")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("alert")).to_contain_text('did you mean "spine2"')
    page.get_by_label("The root's devices").fill("spine2")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#reviewed")).to_contain_text("Corrected: a fault on spine2. typed before the merge")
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


def test_a_correction_is_not_lost_to_a_second_save_or_to_a_click_on_confirm(serve, visit):
    service = serve()
    [number] = service.send(SPINE_DIES[:-1])["incidents"]
    page = visit(service, f"/incidents/{number}")
    correct(page, "spine1")  # The same device, with the type not known, is no confirmation.
    correct(page, "spine2", "its fans stopped", "fan_failure")
    page.reload()
    page.get_by_role("button", name="Correct it").click()
    expect(page.get_by_label("The root's devices")).to_have_value("spine2")
    expect(page.get_by_label("The root's type")).to_have_value("fan_failure")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#correction")).to_be_hidden()
    service.send(SPINE_DIES[-1:])
    expect(page.locator(".tally")).to_contain_text("8 records")
    questions = []
    page.once("dialog", lambda dialog: (questions.append(dialog.message), dialog.dismiss()))
    page.get_by_role("button", name="Confirm this root").click()
    assert "corrected to: fan_failure on spine2" in questions[0]
    assert service.get(f"/api/v1/incidents/{number}")["review"]["note"] == "its fans stopped"
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Confirm this root").click()
    expect(page.locator("#reviewed")).to_have_text("Confirmed: device_down on spine1.")
    expect(page.locator("#history")).to_contain_text("Corrected: fan_failure on spine2. its fans stopped")
    assert [each["outcome"] for each in service.get(f"/api/v1/incidents/{number}")["reviews"]] == [
        "wrong",
        "wrong",
        "right",
    ]


def test_a_new_root_is_not_shown_as_confirmed_and_can_be_reviewed(serve, visit):
    service = serve()
    [number] = service.send(SPINE_DIES[:1])["incidents"]
    page = visit(service, f"/incidents/{number}")
    page.get_by_role("button", name="Confirm this root").click()
    expect(page.locator("#reviewed")).to_contain_text("Confirmed: link_down")
    page.get_by_role("button", name="Correct it").click()
    service.send([*SPINE_DIES, *CARD_FAILS])
    expect(page.locator(".step.root")).to_contain_text("line card")
    expect(page.locator("#reviewed")).to_have_count(0)
    expect(page.get_by_role("button", name="Keep it confirmed")).to_have_count(0)
    expect(page.locator("#history li")).to_be_visible()
    expect(page.locator("#history li")).to_contain_text("Confirmed: link_down on leaf1, spine1")
    assert "changed since its review" in service.ask("GET", "/").text
    page.get_by_role("button", name="Confirm this root").click()
    expect(page.locator("#reviewed")).to_contain_text("Confirmed: linecard_failure on spine1")


def test_a_page_that_is_behind_cannot_replace_a_colleagues_review(serve, visit):
    service = serve()
    [number] = service.send(SPINE_DIES)["incidents"]
    service.incidents()
    page = visit(service, f"/incidents/{number}")
    page.route("**/*diagnosis=false", lambda route: route.abort())
    expect(page.locator("#offline")).to_be_visible()
    assert service.ask("PUT", f"/api/v1/incidents/{number}/review", json={"devices": ["spine2"]}).ok
    page.get_by_role("button", name="Confirm this root").click()
    expect(page.get_by_role("alert")).to_contain_text("someone else has just reviewed this")


def test_each_session_of_a_radio_file_is_reviewed_by_itself(serve, visit, write):
    page = visit(serve())
    page.locator("#upload").set_input_files(write("fleet.csv", PHONES))
    page.get_by_role("button", name="Confirm this root").click()
    expect(page.locator("#reviewed")).to_contain_text("Confirmed: downlink_weak_coverage")
    page.get_by_label("Session to review").select_option("fleet/phone2")
    expect(page.locator("#judged")).to_contain_text("Uplink interference")
    expect(page.locator("#reviewed")).to_have_count(0)
    page.get_by_role("button", name="Correct it").click()
    page.get_by_label("The true chain").select_option(label="uplink_weak_coverage, chain not known")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#session option")).to_have_text(
        ["fleet/phone1: fault, confirmed", "fleet/phone2: fault, corrected", "fleet/phone3: healthy"]
    )
    expect(page.locator("[name=chain] option:checked")).to_have_text("uplink_weak_coverage, chain not known")


def test_signing_in_gives_a_second_try_and_keeps_the_page_and_what_was_typed(serve, visit):
    service = serve()
    [number] = service.send(SPINE_DIES)["incidents"]
    page, addresses = visit(service, f"/incidents/{number}", role=None), []
    page.on("request", lambda request: addresses.extend([request.url, request.headers.get("referer", "")]))
    for token, problem in (("a guess", "not one of this service's"), (service.tokens["send"], "can only send alerts")):
        sign_in(page, token)
        expect(page.get_by_role("alert")).to_contain_text(problem)
    sign_in(page, service.tokens["read"])
    page.get_by_role("button", name="Correct it").click()
    page.get_by_label("Note").fill("seen on the console")
    page.get_by_role("button", name="Confirm this root").click()
    page.get_by_role("link", name="Sign in as admin").click()
    sign_in(page, service.tokens["admin"])
    expect(page.get_by_label("Note")).to_have_value("seen on the console")
    page.get_by_role("button", name="Confirm this root").click()
    expect(page.locator("#reviewed")).to_contain_text("Confirmed: device_down on spine1. seen on the console")
    assert page.url == f"{service.url}/incidents/{number}" and page.evaluate("document.cookie") == ""
    page.get_by_role("button", name="Sign out").click()
    expect(page).to_have_url(f"{service.url}/login")
    page.go_back()
    expect(page.get_by_label("Token")).to_be_visible()
    assert not any(token in "".join(addresses) + service.whole_log() for token in service.tokens.values())


def test_a_replaced_token_leads_back_to_signing_in(serve, visit):
    service = serve()
    [number] = service.send(SPINE_DIES)["incidents"]
    page = visit(service, f"/incidents/{number}")
    page.get_by_role("button", name="Correct it").click()
    page.get_by_label("Note").fill("half a sen")
    service.kill()
    service.tokens_file.unlink()
    again = serve("--port", service.url.rpartition(":")[2])
    sign_in(page, again.tokens["admin"])
    expect(page.get_by_label("Note")).to_have_value("half a sen")


def test_the_demo_replays(visit):
    with Served("--demo") as service:
        page = visit(service, role=None)
        page.goto(service.link)
        assert (page.url, page.evaluate("document.referrer")) == (f"{service.url}/", "")
        expect(page.locator("#list")).to_contain_text("A power supply of spine3 failed", timeout=120_000)
        expect(page.locator("#list")).to_contain_text("drive.csv")


def test_a_question_is_answered_on_the_page_and_a_swarms_graph_shows_before_the_vote(serve, visit):
    may_go_on = Event()

    def second_swarm_waits(prompt, schema):
        """The first swarm's types come in another order."""
        if "type" in schema["properties"] and orders.setdefault(str(schema["properties"]["type"]), len(orders)):
            may_go_on.wait(60)
        return sensible(prompt, schema)

    orders = {}
    with serving(second_swarm_waits) as model:
        service = serve(*model.options, "--settle", "0.5")
        service.send([UNKNOWN_STORM[1].replace("gone", "gone <b>now</b>"), uplink(2, "leaf1", "spine1")])
        page = visit(service, "/incidents/1", "read")
        expect(page.locator("#partial")).to_contain_text("before the vote")
        expect(page.locator("#partial pre")).to_contain_text("card")
        expect(page.locator("header")).not_to_contain_text("card")
        page.get_by_label("Question").fill("is it the net")
        may_go_on.set()
        expect(page.locator("header")).to_contain_text("card")
        expect(page.locator("#partial")).to_have_count(0)
        page.get_by_label("Question").press_sequentially("work?")
        page.get_by_role("button", name="Ask").click()
        expect(page.locator("#reply")).to_contain_text("The evidence shows a fault.")
        expect(page.locator("#reply li")).to_contain_text("gone <b>now</b>")
