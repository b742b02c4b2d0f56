"""In each browser, a broken script shows the viewer a sentence, and is a problem that fails the test."""

import pytest
from playwright.sync_api import expect
from werkzeug import Request, Response

from server.i18n import translate
from tests.browser.layout import assert_tidy
from tests.browser.looks import actor, button

SENTENCE = "Something went wrong on this page. If reloading does not help, update the browser."
# What is added to a module that every live page imports. With None, the module is not found.
FAULTS = {
    "missing": None,
    "unparsable": "const = ;",
    "imports what is not exported": 'import { nothing } from "./dom.js";',
    "throws as it loads": "null.length;",
    "throws after an await": "await 0; null.length;",
    "throws later": "setTimeout(() => null.length);",
    "rejects later": "setTimeout(async () => null.length);",
    "throws in a queue": """import { queue } from "./api.js";
        const inOrder = queue(); inOrder(() => null.length); inOrder(() => {});""",
}

in_hungarian = pytest.mark.parametrize("venue", [{"language": "hu"}], indirect=True)


def each_fault(venue):
    """Serves the module with one fault after another."""
    serve = venue.table.app.wsgi_app
    venue.table.app.config["SEND_FILE_MAX_AGE_DEFAULT"] = 0

    @Request.application
    def serve_broken(request):
        if request.path != "/static/lib/names.js":
            return serve
        if FAULTS[fault] is None:
            return Response(status=404)
        source = Response.from_app(serve, request.environ).get_data(as_text=True)
        return Response(source + FAULTS[fault], mimetype="text/javascript")

    venue.table.app.wsgi_app = serve_broken
    for fault in FAULTS:
        yield fault


@in_hungarian
def test_in_chromium(venue):
    page = venue.phone("/how/yacht")
    for fault in each_fault(venue):
        page.goto("/play")
        expect(page.get_by_text(translate(SENTENCE, "hu")), fault).to_be_visible()
        page.goto("about:blank")
        assert venue.problems, fault
        venue.problems.clear()


@in_hungarian
@pytest.mark.parametrize("name", ["webkit", "firefox"])
def test_under_webdriver(venue, request, name):
    window = request.getfixturevalue(name)
    window.expects_problems = True
    for fault in each_fault(venue):
        window.open("/play")
        window.until(lambda: window.shown("#failure", translate(SENTENCE, "hu")), fault)
        window.close()
        assert venue.problems, fault
        venue.problems.clear()


@pytest.mark.parametrize("name", ["webkit", "firefox"])
def test_a_page_comes_back_by_itself_once_a_missing_module_is_there(venue, request, name):
    window = request.getfixturevalue(name)
    window.expects_problems = True
    serve = venue.table.app.wsgi_app
    assert next(each_fault(venue)) == "missing"
    window.open("/play")
    window.find("#failure")
    venue.table.app.wsgi_app = serve
    window.find(".stage")
    venue.problems.clear()


def test_the_sentence_is_not_hidden_by_a_dialog_and_leads_to_a_fresh_page(venue):
    venue.start("kocka-bas")
    page = venue.phone()
    button(page, "Menu").click()
    page.evaluate("import('/static/lib/dom.js').then(({ range }) => { setTimeout(range, 0, Infinity) })")
    expect(page.get_by_text(SENTENCE)).to_be_visible()
    assert_tidy(page, "failure")
    page.get_by_role("link", name="Reload").click()
    expect(page.get_by_text(SENTENCE)).to_be_hidden()
    expect(actor(page)).to_have_text("Anna")
    venue.problems.clear()


def test_an_error_in_a_script_that_the_browser_put_in_alarms_nobody(venue):
    page = venue.phone()
    with page.expect_event("pageerror"):
        page.evaluate("setTimeout(() => null.length)")
    expect(page.get_by_text(SENTENCE)).to_be_hidden()
    venue.problems.clear()
