import re

import pytest

from tests.web import club

expect = pytest.importorskip("playwright.sync_api").expect

MARKUP = ["<img src=x onerror=alert(1)>", "</script>\"'&amp;", "{{ 7*7 }} a/../b?c#d"]


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def tap(page, *names):
    for name in names:
        button(page, name).click()


def add(page, name):
    page.get_by_label("Find or add a player").fill(name)
    tap(page, f"Add “{name}” as a new player")


def save(page):
    tap(page, "Save match")
    expect(page.get_by_text("Saved. Here is what it changed.")).to_be_visible()


def latest(league):
    return league.matches(limit=1)["summary"][0]


@pytest.fixture
def regulars(league):
    league.record(["Ann", "Bo", "Cy", "Di"], game="Catan", date="2026-01-01")


def test_a_club_night(league, visit, look):
    club.fill(league)
    page = visit("recorder")
    page.evaluate("addEventListener('click', () => sessionStorage.taps = 1)")
    page.context.add_init_script("addEventListener('click', () => sessionStorage.taps++)")
    page.get_by_role("link", name="Record").click()
    tap(page, "Kit", "Ada", "Dev", "Bram")
    expect(page.get_by_text(re.compile(r"\d+% to win"))).to_have_count(4)
    look(page, "record-order")
    save(page)
    assert page.evaluate("sessionStorage.taps") == "6"
    assert latest(league) == "1. Kit, 2. Ada, 3. Dev, 4. Bram"
    expect(page.locator(".results .change").first).to_have_text(re.compile(r"\+\d"))
    look(page, "saved")

    page.get_by_role("link", name="Same table again").click()
    page.get_by_label("Scores").check()
    for name, score in {"Kit": "7", "Ada": "10,5", "Dev": "7", "Bram": "2"}.items():
        page.get_by_label(f"Score of {name}").fill(score)
    tap(page, "Minus sign for Bram")
    look(page, "record-scores")
    save(page)
    assert latest(league) == "1. Ada (10.5), 2. Dev (7), 2. Kit (7), 4. Bram (-2)"

    page.goto("/record")
    page.get_by_label("Winner only").check()
    add(page, "Zoe")
    tap(page, "Ada", "Dev", "Kit", "Team with the one above: Ada", "Team with the one above: Kit")
    look(page, "record-teams")
    save(page)
    assert latest(league) == "1. Ada + Zoe, 2. Dev + Kit"

    page.once("dialog", lambda dialog: dialog.accept())
    tap(page, "Undo")
    expect(page.get_by_text("no longer counts")).to_be_visible()
    assert latest(league).startswith("1. Ada (10.5)")

    expect(page.get_by_label("Winner only")).to_be_checked()  # remembered, once the script has run
    page.get_by_label("Order", exact=True).check()
    page.goto("/record")
    tap(page, "Ada", "Dev", "Kit", "Move up Kit", "Tie with the one above: Dev")
    save(page)
    assert latest(league) == "1. Ada, 2. Dev, 2. Kit"


@pytest.mark.parametrize("size", ["phone"])
class TestOnAPhone:
    def test_a_double_tap_and_going_back_save_one_game(self, league, regulars, visit):
        page = visit("recorder", "/record")
        tap(page, "Bo", "Ann")
        button(page, "Save match").evaluate("(save) => { save.click(); save.click(); }")
        page.wait_for_url("**/matches/2?saved=1")
        page.go_back()
        expect(button(page, "Choose the players")).to_be_disabled()
        assert league.matches().height == 2

    def test_games_wait_for_a_signal_even_if_the_page_is_closed(self, league, regulars, visit, look):
        page = visit("recorder", "/record")
        page.wait_for_load_state()
        page.context.set_offline(True)
        for count, names in enumerate((["Bo", "Ann"], ["Cy", "Di"]), 1):
            tap(page, *names, "Save match")
            expect(page.get_by_text("No connection")).to_have_count(count)
        look(page, "offline")
        page.get_by_role("link", name="Leaderboard").click()  # Playwright declines the question
        assert page.url.endswith("/record")
        context = page.context
        page.close()
        context.set_offline(False)
        page = context.new_page()
        page.goto("/")
        expect(page.get_by_text("Saved:")).to_have_count(2)
        assert league.matches()["summary"].to_list()[:-1] == ["1. Cy, 2. Di", "1. Bo, 2. Ann"]

    def test_a_lost_answer_does_not_double_the_game(self, league, regulars, visit):
        page = visit("recorder", "/record")
        tap(page, "Bo", "Ann")
        page.route("**/record", lambda route: (route.fetch(), route.abort()), times=1)
        tap(page, "Save match")
        expect(page.get_by_text("No connection")).to_be_visible()
        assert league.matches().height == 2
        page.reload()
        expect(page.get_by_text("Saved: Bo, Ann")).to_be_visible()
        assert league.matches().height == 2

    def test_a_waiting_game_that_is_refused_can_be_put_right(self, league, regulars, visit):
        page = visit("recorder", "/record")
        page.get_by_label("Scores").check()
        tap(page, "Bo", "Ann")
        page.get_by_label("Score of Bo").fill("1o")
        page.get_by_label("Score of Ann").fill("8")
        tap(page, "Save match")
        expect(page.get_by_role("alert")).to_contain_text("'1o' is no score for Bo")
        page.context.set_offline(True)
        tap(page, "Save match")
        expect(page.get_by_text("No connection")).to_be_visible()
        page.context.set_offline(False)
        page.get_by_role("link", name="Edit").click()
        page.get_by_label("Score of Bo").fill("10")
        save(page)
        assert latest(league) == "1. Bo (10), 2. Ann (8)"
        expect(page.get_by_text("Not saved")).to_have_count(0)

    def test_a_slip_in_a_name_offers_the_player(self, league, visit):
        league.record(["Jonathan", "Bo"])
        page = visit("recorder", "/record")
        page.get_by_label("Find or add a player").fill("Jonatan")
        expect(page.get_by_role("group", name="Players found").get_by_role("button").first).to_have_text(
            "Jonathan"
        )

    def test_names_that_look_like_markup_stay_text(self, league, visit, look):
        page = visit("organiser", "/record")
        look(page, "record-empty")
        for name in MARKUP:
            add(page, name)
        page.get_by_label("Game", exact=True).fill(MARKUP[0])
        save(page)
        assert [row["player"] for row in league.match(1)["results"]] == MARKUP
        for name in MARKUP:
            page.goto("/")
            page.get_by_role("table").get_by_role("link", name=name).click()
            expect(page.get_by_role("heading", level=1)).to_have_text(name)
        for path in ("/matches/1/correct", "/record?again=1", "/tonight", "/"):
            page.goto(path)
            expect(page.get_by_text(MARKUP[1]).first).to_be_visible()
            expect(page.locator("img[src=x]")).to_have_count(0)
            look(page, "markup")


@pytest.mark.parametrize("size", ["desktop"])
def test_a_game_by_keyboard_alone(league, regulars, visit):
    page = visit("recorder", "/record")
    page.get_by_label("Scores").press("Space")
    for name in ("cy", "an"):
        page.get_by_label("Find or add a player").press_sequentially(f"{name}\n")
    page.get_by_label("Score of Cy").focus()
    page.keyboard.type("3\n9\n\n")
    page.wait_for_url("**/matches/2?saved=1")
    assert latest(league) == "1. Ann (9), 2. Cy (3)"
