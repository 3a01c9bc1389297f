"""Whole events at the tournament desk, as a director, a helper and a player would go through them."""

import os
import re
from pathlib import Path

import pytest

from podium.league.tournaments.tournament import Tournament
from tests.web import fields

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("main").get_by_role("link", name=name).first.click()


def upload(name, data):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


def catch_up(page):
    """As when a phone wakes, which spares the wait for the page's own clock."""
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def on_paper(page, name):
    """With PODIUM_SCREENSHOTS set, saves the print view."""
    page.emulate_media(media="print")
    expect(page.locator(".tabs")).to_be_hidden()
    if folder := os.environ.get("PODIUM_SCREENSHOTS"):
        page.pdf(path=Path(folder) / f"{name}.pdf", format="A4")
    page.emulate_media(media="null")


def test_a_three_round_macmakko_event(league, visit, look):
    page = visit("organiser", "/tournaments")
    look(page, "desk-none")
    page.get_by_label("Name", exact=True).fill("Spring Open")
    page.get_by_label("Rounds", exact=True).fill("3")
    press(page, "Create")
    expect(page.get_by_text("Created Spring Open.")).to_be_visible()
    cup = Tournament(league, "Spring Open")
    path = f"/tournaments/{cup.number}"

    # From the EGD's list, which the browser keeps for the next page
    page.get_by_label("EGD list").set_input_files(upload("allworld_lp.html", fields.EGD_LIST))
    page.locator("#by-hand [name=name]").fill("quin an")
    expect(page.locator("#egd-found button")).to_have_count(2)
    look(page, "desk-register")
    page.get_by_role("button", name=re.compile("Kiel")).click()
    page.get_by_label("Checked in").uncheck()
    press(page, "Register")
    expect(page.get_by_text("Registered Quince Ann.")).to_be_visible()
    expect(page.get_by_text("This browser keeps the list")).to_be_visible()
    rows = [f"{p['name']};{p['grade']};{p['rating']};{p['club']}" for p in fields.go_players(7)]
    sheet = "\n".join(["Name;Grade;Rating;Club", *rows, "Bo van Berg;;;"]).encode()
    page.get_by_label("Spreadsheet").set_input_files(upload("entries.csv", sheet))
    press(page, "Register everyone in it")
    expect(page.get_by_text("8 of 9 checked in")).to_be_visible()
    assert [cup.event.find(name).rating for name in ("Quince", "Berg")] == [1912, 1188]
    look(page, "desk-players")
    page.get_by_label("Find a player").fill("quin")
    page.keyboard.press("Enter")
    expect(page.get_by_text("9 of 9 checked in")).to_be_visible()

    # Round 1, by tapping, with a slip that is put right
    follow(page, "Go to round 1")
    look(page, "desk-unpaired")
    press(page, "Pair round 1")
    for table in (1, 2):
        page.get_by_role("form", name=f"Table {table}").locator(".seat-0").click()
    expect(page.get_by_text("2 of 4 results are in")).to_be_visible()
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("form", name="Table 2").locator(".seat-1").click()
    expect(page.get_by_role("form", name="Table 2")).to_contain_text("0–1")
    look(page, "desk-round")
    follow(page, "More about table 3")
    expect(page.get_by_text("They meet in no other round.")).to_be_visible()
    page.get_by_label("not meet").fill("Alder Ann")
    press(page, "Ask")
    expect(page.get_by_text("pairing in which they meet")).to_be_visible()
    look(page, "desk-game")
    press(page, "Draw")
    page.get_by_role("form", name="Table 4").locator(".seat-0").click()
    follow(page, "Next round")
    assert cup.pairings(1)["result"].to_list() == ["1-0", "0-1", "½-½", "1-0", "bye"]

    # A player scans the code of this private league
    page.goto(f"{path}/files")
    look(page, "desk-share")
    follow(page, "QR code")
    look(page, "desk-poster")
    on_paper(page, "desk-poster")
    phone = visit(None, page.locator(".qr [role=img]").get_attribute("aria-label").split()[-1])
    look(phone, "desk-find")
    phone.get_by_label("Type your name").fill("alder")
    expect(phone.locator(".entrant:visible")).to_have_count(1)
    phone.locator(".entrant:visible").click()
    expect(phone.locator(".your-table")).to_contain_text("Round 1")

    # Round 2, by keyboard, after an absence
    page.goto(f"{path}/players")
    follow(page, "Van Berg Bo")
    press(page, "Mark absent in round 2")
    expect(page.get_by_text("absent in round 2.")).to_be_visible()
    look(page, "desk-player")
    page.goto(f"{path}/rounds/2")
    press(page, "Pair round 2")
    expect(page.get_by_text("0 of 4 results are in")).to_be_visible()
    catch_up(phone)
    expect(phone.locator(".your-table")).to_contain_text("Round 2")
    expect(phone.locator(".big")).to_have_text(f"Table {cup.seats(2).row(0, named=True)['table']}")
    look(phone, "desk-your-table")
    page.get_by_label("Find a table or a player").fill("4b!")
    for key in ("Enter", "ArrowDown", "w", "b", "j"):
        page.keyboard.press(key)
    expect(page.get_by_text("All results are in")).to_be_visible()
    assert cup.pairings(2)["result"].to_list() == ["1-0", "0-1", "½-½", "0-1!"]

    # Round 3 is paired, undone and paired again, and a helper enters it
    follow(page, "Next round")
    press(page, "Pair round 3")
    follow(page, "Adjust")
    look(page, "desk-adjust")
    press(page, "Unpair round 3")
    press(page, "Pair round 3")
    expect(page.get_by_text("0 of 4 results are in")).to_be_visible()
    helper = visit("recorder", path)
    for table in (1, 2, 3, 4):
        helper.get_by_role("form", name=f"Table {table}").locator(".seat-1").click()
    expect(helper.get_by_text("All results are in")).to_be_visible()
    catch_up(page)
    follow(page, "Finish")
    look(page, "desk-finished")
    follow(page, "See the standings")
    expect(page.locator("tbody th a")).to_have_text(cup.standings()["player"].to_list())
    look(page, "desk-standings")
    page.goto(f"{path}/files")
    with page.expect_download() as download:
        press(page, "EGD table")
    assert download.value.path().read_bytes() == cup.export("open.h9").data
    assert league.matches().height == 11  # of 12 games, one was forfeited


def test_a_catan_event(league, visit, look):
    league.record(fields.names(4), game="Catan")
    page = visit("organiser", "/tournaments")
    page.get_by_label("Name", exact=True).fill("Catan Cup")
    page.get_by_label("Swiss tables").check()
    page.get_by_label("Rounds", exact=True).fill("2")
    page.get_by_label("Ranked by").select_option("catan")
    press(page, "Create")
    press(page, "Register all 4")
    follow(page, "Register")
    page.get_by_label("One on each line").fill("\n".join(fields.names(11)[4:]))
    press(page, "Register these names")
    follow(page, "Go to round 1")
    cup = Tournament(league, "Catan Cup")

    press(page, "Pair round 1")
    for number in (1, 2, 3):
        table = page.get_by_role("form", name=f"Table {number}")
        table.locator("[name^=score_]").first.focus()
        for score in (10, 8, 7, 5)[: table.locator("[name^=score_]").count()]:
            page.keyboard.type(f"{score}\n")
        expect(table).to_contain_text("Finished")
        if number == 2:
            look(page, "desk-tables")
    assert {game.scores for game in cup.event.rounds[0].games} == {(10, 8, 7, 5), (10, 8, 7)}

    follow(page, "Next round")
    press(page, "Pair round 2")
    for number in (1, 2, 3):
        table = page.get_by_role("form", name=f"Table {number}")
        expect(table).to_be_visible()
        for name in reversed(table.locator("[data-places]").all()):
            name.click()
        press(page, f"Save table {number}")
    follow(page, "Finish")
    assert {game.places for game in cup.event.rounds[1].games} == {(4, 3, 2, 1), (3, 2, 1)}
    look(page, "desk-cut")

    best = cup.standings()["player"].to_list()[:4]
    press(page, "Make the cut")
    expect(page.locator("[data-places]")).to_have_text(best)
    for name, score in zip(best, (9, 6, 10, 10), strict=True):
        page.get_by_label(f"Score of {name}").fill(str(score))
    press(page, best[3])  # who reached ten points in their own turn
    press(page, "Save table 1")
    expect(page.get_by_text("All results are in")).to_be_visible()
    follow(page, "More about table 1")
    look(page, "desk-table")
    follow(page, "Standings")
    expect(page.locator("tbody th a").first).to_be_visible()
    assert page.locator("tbody th a").all_inner_texts()[:4] == [best[3], best[2], best[0], best[1]]
    expect(page.locator("tbody .badge")).to_have_text(["Final"] * 4)
    look(page, "desk-catan-standings")


def test_the_other_pages_fit_and_print(league, visit, look):
    go, catan = fields.started(league, players=41), fields.started(league, "schedule", 14, "Catan Cup")
    go.enter_outcomes({table: ("white", "black")[table % 2] for table in range(1, 21)})
    go.pair()
    go.enter_outcomes({1: "white", 2: "black!", 5: "jigo"})
    page, viewer = visit("organiser", "/tournaments"), visit("viewer", f"/tournaments/{go.number}")
    look(page, "desk-list")
    look(viewer, "desk-viewer-round")
    for name, (cup, address) in {
        "cross-table": (go, "cross-table"),
        "changes": (go, "rating-changes"),
        "settings": (go, "settings"),
        "wall-names": (go, "wall?admit=yes"),
        "wall-tables": (go, "wall?show=tables"),
        "wall-standings": (go, "wall?show=standings"),
        "wall-catan": (catan, "wall?show=tables"),
        "print-tables": (go, "rounds/2/print"),
        "print-names": (go, "rounds/2/print?show=names"),
        "print-slips": (go, "rounds/2/print?show=slips"),
        "print-catan": (catan, "rounds/1/print"),
        "print-catan-slips": (catan, "rounds/1/print?show=slips"),
    }.items():
        assert page.goto(f"/tournaments/{cup.number}/{address}").ok
        look(page, f"desk-{name}")
        if name.startswith(("print", "cross")):
            on_paper(page, f"desk-{name}")
    page.goto(f"/tournaments/{go.number}/settings")
    press(page, "Delete")
    expect(page.get_by_text("has players, and would be lost")).to_be_visible()
    look(page, "desk-consent")


@pytest.mark.parametrize("size", ["desktop"])
def test_the_wall_refreshes_itself_and_turns_its_pages(league, visit):
    cup = fields.started(league, "swiss", 140)
    page = visit("viewer")
    page.clock.install()
    page.goto(f"/tournaments/{cup.number}/wall")
    expect(page.locator("#turning")).to_contain_text("Page 1 of")
    cup.pair(2)
    page.clock.run_for(11_000)
    expect(page.get_by_role("heading")).to_contain_text("round 2")
    expect(page.locator("#turning")).to_contain_text("Page 2 of")
    expect(page.get_by_text("Alder Ann")).not_to_be_in_viewport()


@pytest.mark.parametrize("size", ["phone"])
def test_a_lost_signal_is_shown_and_a_refresh_keeps_what_is_typed(league, visit):
    cup = fields.started(league, "swiss-tables")
    first, second = (cup.event.names(game.players) for game in cup.event.rounds[0].games)
    page = visit("recorder", f"/tournaments/{cup.number}")
    page.get_by_label(f"Place of {first[0]}").fill("1")
    cup.enter_table(winner=second[0])
    catch_up(page)
    expect(page.get_by_text("1 of 2 results are in")).to_be_visible()
    expect(page.get_by_label(f"Place of {first[0]}")).to_have_value("1")
    page.context.set_offline(True)
    press(page, "Save table 1")
    expect(page.get_by_role("alert")).to_contain_text("will be sent by itself")
    page.context.set_offline(False)
    expect(page.get_by_text("All results are in")).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)
    assert league.matches().height == 2


@pytest.mark.parametrize("size", ["desktop"])
def test_results_entered_without_a_signal_outlast_the_page_and_overwrite_nothing(league, visit):
    cup = fields.started(league)
    page = visit("recorder", f"/tournaments/{cup.number}")
    page.route("**/result", lambda route: route.abort())
    for table, keys in enumerate(("/1w", "/2w", "/3w"), 1):
        page.keyboard.type(f"{keys}\n")
        expect(page.get_by_role("form", name=f"Table {table}")).to_contain_text("will be sent by itself")
    page.keyboard.type("/1b\n")  # a slip, put right
    cup.swap(*cup.event.rounds[0].games[2].players)
    page.goto("about:blank")
    page.unroute("**/result")
    page.go_back()
    page.wait_for_function("() => !Object.keys(localStorage).some((key) => key.includes('unsent'))")
    assert cup.pairings()["result"].to_list() == ["0-1", "1-0", None, None]


@pytest.mark.parametrize("size", ["phone"])
def test_names_that_look_like_markup_stay_text_in_what_the_script_shows(league, visit, look):
    cup = Tournament.create(league, "<i>Cup</i>", "swiss")
    names = ["<img src=x>", "</template><b>" + "W" * 80]
    cup.register(names)
    cup.pair()
    page = visit("organiser", f"/tournaments/{cup.number}")
    page.get_by_role("button", name=names[0]).click()
    for name in names:
        expect(page.locator(".toast")).to_contain_text(name)
    assert page.locator("main img, main i, .toast *").count() == 0
    for address in ("rounds/1", "rounds/1/games/1", "players", "players/2", "find", "standings", "wall"):
        page.goto(f"/tournaments/{cup.number}/{address}")
        look(page, f"desk-markup-{address.replace('/', '-')}")
