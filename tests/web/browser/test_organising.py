import pytest

from tests.web import club

expect = pytest.importorskip("playwright.sync_api").expect

SHEET = "Night,Folk,Haul,Played\n1,Ann,10,3/4/2026\n1,Bo,7,3/4/2026\n2,Bo,10,5/4/2026\n2,Cy,4,5/4/2026\n"


def test_a_spreadsheet_import(league, visit, look):
    page = visit("organiser")
    look(page, "empty")
    page.get_by_role("link", name="Import results").click()
    page.wait_for_load_state()
    page.get_by_label("File of results").set_input_files(
        {"name": "club.csv", "mimeType": "text/csv", "buffer": SHEET.encode()}
    )
    expect(page.get_by_role("alert")).to_contain_text("club.csv")
    expect(page.get_by_role("alert")).not_to_contain_text("--")
    look(page, "import-unread")
    choices = {"Night": "Match number", "Folk": "Player", "Haul": "Score", "Played": "Date"}
    for label, choice in {
        **{f"column {name}": role for name, role in choices.items()},
        "Date order": "Day first",
    }.items():
        page.get_by_label(label).select_option(label=choice)
        expect(page.locator("form[aria-busy]")).to_have_count(0)
    expect(page.get_by_role("cell", name="3 Apr 2026")).to_have_count(2)
    look(page, "import-preview")
    assert league.matches().is_empty()

    page.get_by_role("button", name="Import 2 matches").click()
    expect(page.get_by_text("Imported 2 matches.")).to_be_visible()
    assert league.matches()["summary"].to_list() == ["1. Bo (10), 2. Cy (4)", "1. Ann (10), 2. Bo (7)"]
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("heading", name="Log")).to_be_visible()
    assert league.matches().is_empty()


def test_a_correction_shows_its_effect_first(league, visit, look):
    league.record({"Ann": 10, "Bo": 7}, date="2026-03-05 20:15:42", note="Two\nlines")
    page = visit("organiser", "/matches/1")
    page.get_by_role("link", name="Correct").click()
    page.get_by_label("Score of Bo").fill("twelve")
    page.get_by_role("button", name="Show the effect").click()
    expect(page.get_by_role("alert")).to_contain_text("no score for Bo")
    expect(page.get_by_label("Score of Bo")).to_have_value("twelve")
    page.get_by_label("Score of Bo").fill("12")
    page.get_by_role("button", name="Show the effect").click()
    expect(page.get_by_role("row", name="Bo")).to_contain_text("+32.0")  # from 16 lost to 16 won
    look(page, "confirm")
    assert league.match(1)["summary"] == "1. Ann (10), 2. Bo (7)"

    page.get_by_role("button", name="Confirm").click()
    expect(page.get_by_role("heading", name="History")).to_be_visible()
    look(page, "corrected")
    match = league.match(1)
    assert (match["summary"], match["date"].second, match["note"]) == (
        "1. Bo (12), 2. Ann (10)",
        42,
        "Two\nlines",
    )


def test_a_link_lets_a_phone_record_until_it_is_revoked(visit, look):
    page, phone = visit("organiser", "/organise/links"), visit(None)
    look(phone, "private")
    page.get_by_label("Who is it for?").fill("Table 2")
    page.get_by_role("button", name="Make the link").click()
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    look(page, "new-link")
    phone.goto(page.get_by_label("Link", exact=True).input_value())
    expect(phone.get_by_role("heading", name="Record a match")).to_be_visible()

    page.get_by_role("link", name="Done").click()
    page.wait_for_load_state()
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Revoke Table 2").click()
    expect(page.get_by_text("no longer works")).to_be_visible()
    assert phone.reload().status == 401


@pytest.mark.parametrize("size", ["phone"])
def test_comparing_models(league, visit, look):
    club.fill(league)
    page = visit("organiser", "/organise/models")
    page.get_by_role("button", name="Compare").click()
    expect(page.get_by_role("row", name="In use")).to_contain_text("elo", timeout=300_000)  # may compile each
    look(page, "compared")
    page.get_by_role("link", name="Use sme").click()
    page.get_by_role("button", name="Show the effect").click()
    page.get_by_role("button", name="Confirm").click()
    expect(page.get_by_text("model sme (was elo)")).to_be_visible()
    assert league.settings().model == "sme"
