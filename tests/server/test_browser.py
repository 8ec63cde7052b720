"""The explorer in Chromium. Anything on the console fails the test."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.analysis.world import NORLAND, SUDIA
from tests.graph import samples
from tests.queries.valley import ANA, BLUE, RED, SECOND
from tests.server.hostile import MARKUP

WIDE, PHONE = {"width": 1280, "height": 900}, {"width": 360, "height": 740}
PAGES = {
    "parties": [
        *("", "pair", "lists", "news", "search?q=lobo", "query?query=SELECT * { ?s ?p ?o }"),
        *(f"actor?id={ANA}", f"pair?a={BLUE}&b={RED}", f"group?id={SECOND}"),
    ],
    "nations": ["network", "positions", f"pair?a={SUDIA}&b={NORLAND}", f"passages?source={SUDIA}"],
}


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])


@pytest.fixture
def page(browser):
    complaints = []
    with browser.new_context(viewport=WIDE) as context:
        page = context.new_page()
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", complaints.append)
        page.on("request", lambda sent: "//127.0.0.1:" in sent.url or complaints.append(sent.url))
        yield page
    assert complaints == []


def show(page, site, address):
    page.goto(f"{site.base_url}{address}")
    expect(page.locator(".chart:not(.drawn)")).to_have_count(0, timeout=30_000)


def point_at(page, shape):
    """Plotly listens on a layer above the shapes."""
    shape.scroll_into_view_if_needed()
    box = shape.bounding_box()
    place = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(*place)
    expect(page.locator(".hovertext")).to_be_visible()
    return place


@pytest.mark.parametrize("site", PAGES)
def test_every_page_draws_and_fits_a_phone(request, page, site):
    page.set_viewport_size(PHONE)
    for address in PAGES[site]:
        show(page, request.getfixturevalue(site), address)
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], address


def test_an_actor_is_found_and_read_by_keyboard_alone(page, parties):
    show(page, parties, "lists")
    page.get_by_role("combobox").focus()
    page.keyboard.type("bru")
    expect(page.get_by_role("option")).to_have_count(1)
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Bruno Sá")
    page.locator("#given summary").focus()
    for key in ("Enter", "Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("h1")).to_have_text("Opposition from Bruno Sá in 2012")


def test_two_picked_names_give_their_pair(page, parties):
    show(page, parties, "pair")
    for label, typed, name in (("One", "lob", "Ana Lobo"), ("The other", "blue", "Blue Party")):
        page.get_by_label(label, exact=True).press_sequentially(typed)
        page.get_by_role("option", name=name).click()
    page.get_by_role("button", name="Compare").click()
    expect(page.locator("h1")).to_have_text("Ana Lobo and Blue Party")


def test_a_bar_leads_to_its_sentences(page, nations):
    show(page, nations, "")
    page.mouse.click(*point_at(page, page.locator(".bars .point path").last))
    expect(page.locator("h1")).to_have_text("Opposition in 2016-03")
    expect(page.locator("blockquote")).to_have_count(3)


def test_an_edge_leads_to_its_sentences(page, hostile):
    show(page, hostile, "network")
    page.mouse.click(*point_at(page, page.locator(".scatterlayer .point").first))
    expect(page.locator("blockquote")).to_have_count(2)


def test_the_editor_runs_an_example_and_downloads_it(page, parties):
    show(page, parties, "query")
    page.get_by_role("link", name="opponents", exact=True).click()
    page.wait_for_load_state()
    page.get_by_label("SPARQL query").press("Control+Enter")
    expect(page.locator("#results")).to_contain_text("Carla Paz")
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV").click()
    assert download.value.path().read_text("utf-8-sig").startswith("source,stances")


def test_markup_in_a_name_is_shown_as_it_is_written(page, hostile):
    show(page, hostile, f"actor?id={samples.ANA}")
    expect(page.locator("h1")).to_have_text(MARKUP)
    expect(page.locator("#network .annotation-text").filter(has_text="<b id=")).to_be_visible()
    point_at(page, page.locator("#network .scatterlayer .point").first)
    expect(page.locator(".hovertext")).to_contain_text("<b id=planted>")
    page.get_by_role("combobox").press_sequentially("planted")
    expect(page.get_by_role("option").first).to_contain_text(MARKUP)
    assert page.locator("#planted, svg a").count() == 0
