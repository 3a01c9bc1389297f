"""The tournament desk's pages and forms, without a browser."""

import html
import re

import pytest
from fastapi.routing import iter_route_contexts

from podium.league import access
from podium.league.tournaments.tournament import Tournament
from podium.tournaments.rules import TABLE_SYSTEMS, TWO_PLAYER_SYSTEMS, Rules, default_rules
from podium.web.pages.tournaments.settings import controls
from tests.web import fields

SYSTEMS = TWO_PLAYER_SYSTEMS + TABLE_SYSTEMS
MARKUP = "<u x='1' y=\"2\">"


@pytest.fixture
def new_location(tmp_path):
    return lambda: str(tmp_path / "club.podium")


@pytest.fixture
def desk(client_as):
    return client_as("organiser")


def at(cup, address=""):
    return f"/tournaments/{cup.number}/{address}".rstrip("/")


def words(answer):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", answer.text)).split())


def about_game(client, cup, action, table=1, round=1, **data):
    """Posts as from a page that shows the game as it is now."""
    game = next(game for game in cup.event.round(round).games if game.table == table)
    shown = {"table": table, "players": " ".join(map(str, game.players))}
    return client.post(at(cup, f"rounds/{round}/games/{game.players[0]}/{action}"), data=shown | data)


def crawl(client, cup):
    """Every page that links lead to, with one of each kind of player's and game's page."""
    pages, waiting = {}, [at(cup), at(cup, "find"), at(cup, "wall"), "/tournaments"]
    while waiting:
        address = waiting.pop()
        if address not in pages and not re.search(r"(players|games)/([2-9]|\d\d)", address):
            answer = pages[address] = client.get(address)
            assert answer.status_code == 200, address
            if "html" in answer.headers["content-type"]:
                waiting += map(html.unescape, re.findall(r'href="(/tournaments/[^"#]*)', answer.text))
    return {address: page.text for address, page in pages.items() if "html" in page.headers["content-type"]}


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_link_works_at_every_stage_and_names_stay_text(league, client_as, desk, system):
    cup = Tournament.create(league, f"{MARKUP}/../Cup", system, rounds=2, game=MARKUP, city=MARKUP)
    crawl(desk, cup)
    cup.register([f"{MARKUP} {name}" for name in fields.names(5)], club=MARKUP, country=MARKUP, grade="3k")
    cup.forbid(1, 2)
    crawl(desk, cup)
    assert "Paired round 1." in words(desk.post(at(cup, "rounds/1/pair"), data={"force": "yes"}))
    winner = cup.event.rounds[0].games[0].players[0]
    result = {"outcome": "white"} if system in TWO_PLAYER_SYSTEMS else {f"place_{winner}": "1"}
    entered = about_game(desk, cup, "result", **result)
    assert f"{MARKUP} " in words(entered)
    assert league.matches().height == 1
    pages = [entered.text, *(t for c in (desk, client_as("viewer")) for t in crawl(c, cup).values())]
    assert len(pages) > 40
    for page in pages:
        assert "<u x" not in page
        assert not re.search(r"--(force|round|no-forfeits)|`podium", page)


def test_only_the_organiser_sees_pins_families_and_forbidden_pairs(league, client_as, desk):
    cup = fields.started(league, players=2)
    cup.edit(1, pin="19999991", family="Hidden household")
    cup.edit(2, family="Hidden household")
    cup.forbid(1, 2)
    private = ("19999991", "Hidden household", "must not meet")
    assert all(text in " ".join(crawl(desk, cup).values()) for text in private)
    for role in ("viewer", "recorder"):
        seen = " ".join(crawl(client_as(role), cup).values())
        assert "Alder Ann" in seen
        assert not any(text in seen for text in private)


def scanned(client_as, desk, cup, phone=None):
    link = html.unescape(re.search('QR code for (http[^"]*)', desk.get(at(cup, "poster")).text)[1])
    phone = phone or client_as(None)
    assert phone.get(link).url.path == at(cup, "find")
    return phone, link


def test_a_private_league_has_no_code_until_the_organiser_asks_for_one(league, client_as, desk):
    cup, recorder = fields.started(league), client_as("recorder")
    tokens = access.list_tokens(league)
    for client, page in ((desk, "wall"), (recorder, "wall?admit=yes"), (recorder, "poster")):
        assert "QR code for" not in client.get(at(cup, page)).text
    assert access.list_tokens(league) == tokens
    assert scanned(client_as, desk, cup)[1] in desk.get(at(cup, "wall?admit=yes")).text
    access.publish(league)
    assert f'QR code for http://testserver{at(cup, "find")}"' in recorder.get(at(cup, "wall")).text


def test_the_code_opens_its_tournament_and_nothing_else(league, app, client_as, desk):
    cup, other = fields.started(league), fields.started(league, name="Side event")
    phone, link = scanned(client_as, desk, cup)
    for page in ("find", "players", "players/1", "rounds", "standings", "cross-table", "wall", "version"):
        answer = phone.get(at(cup, page))
        assert answer.status_code == 200
        assert all(to.startswith((at(cup), "/static")) for to in re.findall('href="(/[^"]*)', answer.text))
    assert about_game(phone, cup, "result", outcome="white").status_code == 401
    assert phone.get(at(cup, "settings")).status_code == 401
    secret, stranger = link.partition("token=")[2], client_as(None)
    for route in iter_route_contexts(app.routes):
        if "GET" in (route.methods or ()):
            address = re.sub(r"{.*?}", str(other.number), route.path)
            expected = stranger.get(address).status_code
            assert phone.get(address).status_code == expected, address
    assert phone.get("/api/me", headers={"Authorization": f"Bearer {secret}"}).status_code == 401
    for door in ("/join", at(other, "join")):
        assert phone.get(door, params={"token": secret}).status_code == 410


def test_a_phone_keeps_each_code_until_it_is_revoked_or_its_tournament_is_gone(league, client_as, desk):
    cup, other = fields.started(league), fields.started(league, name="Side event")
    phone, _ = scanned(client_as, desk, cup)
    scanned(client_as, desk, other, phone)
    access.revoke_token(league, access.list_tokens(league)[-1].id)
    assert [phone.get(at(one, "find")).status_code for one in (cup, other)] == [200, 401]
    cup.delete(force=True)
    fields.started(league, name=str(cup.number))
    assert phone.get(at(cup, "find")).status_code == 401


def test_a_result_counts_once_and_a_different_one_needs_consent(league, client_as):
    cup, recorder = fields.started(league), client_as("recorder")
    for _ in range(2):
        assert about_game(recorder, cup, "result", outcome="white").status_code == 200
    asked = about_game(recorder, cup, "result", outcome="black")
    assert (asked.status_code, cup.pairings()["result"][0]) == (409, "1-0")
    again = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', asked.text))
    recorder.post(asked.url, data=again)
    assert (cup.pairings()["result"][0], league.matches().height) == ("0-1", 1)


def test_only_the_organiser_corrects_a_round_that_is_over(league, client_as, desk):
    cup, recorder = fields.started(league, players=4), client_as("recorder")
    cup.enter_outcomes({1: "white", 2: "white"})
    cup.pair()
    assert "Only the organiser" in words(about_game(recorder, cup, "result", outcome="black", force="yes"))
    sent = {"games": [{"table": 1, "result": "black"}]}
    refused = recorder.post("/api/tournaments/Spring Open/results?round=1&force=true", json=sent)
    assert "Only the organiser" in refused.text
    assert cup.pairings(1)["result"][0] == "1-0"
    about_game(desk, cup, "result", outcome="black", force="yes")
    assert cup.pairings(1)["result"][0] == "0-1"


@pytest.mark.parametrize("action", ["result", "handicap", "move"])
def test_a_page_from_before_a_swap_changes_nothing(league, desk, action):
    cup = fields.started(league)
    one, two = cup.event.rounds[0].games[:2]
    cup.swap(one.players[1], two.players[1])
    before, shown = cup.event, " ".join(map(str, one.players))
    answer = about_game(desk, cup, action, players=shown, outcome="black", handicap=3, to=9)
    assert "has been changed meanwhile" in words(answer)
    assert cup.event == before


def test_a_second_tap_neither_pairs_nor_undoes_nor_cuts_twice(league, desk):
    cup = fields.started(league, "swiss-tables", 12)
    for action, rounds in (("pair", 2), ("unpair", 1)):
        statuses = [desk.post(at(cup, f"rounds/2/{action}")).status_code for _ in range(2)]
        assert (statuses, len(cup.event.rounds)) == ([200, 422], rounds)
    for game in cup.event.rounds[0].games:
        cup.enter_table(winner=game.players[0])
    statuses = [desk.post(at(cup, "rounds/2/cut"), data={"players": 8}).status_code for _ in range(2)]
    assert (statuses, len(cup.event.rounds)) == ([200, 422], 2)


def test_a_rematch_and_the_loss_of_results_need_consent(league, desk):
    cup = fields.started(league, players=2)
    cup.enter_outcomes({1: "white"})
    assert "meet in round 1 too" in words(desk.post(at(cup, "rounds/2/pair")))
    assert "which would be lost" in words(desk.post(at(cup, "rounds/1/unpair")))
    assert cup.event.paired == 1
    assert "meet in round 1 too" in words(desk.post(at(cup, "rounds/2/pair"), data={"force": "yes"}))
    assert cup.event.paired == 2
    assert "meet in round 1 too" not in words(desk.get(at(cup, "rounds/2")))  # a warning shows once


def test_adjustments(league, desk):
    cup = fields.started(league)
    desk.post(at(cup, "rounds/2/forbid"), data={"one": "Alder", "other": "Huang"})
    game = {"seat_1": "Huang", "seat_2": "Alder", "table": 7, "as_given": "yes"}
    assert "must not meet" in words(desk.post(at(cup, "rounds/2/fix"), data=game))
    about_game(desk, cup, "handicap", 7, 2, handicap=4)
    about_game(desk, cup, "swap", 7, 2, first="#1", second="Huang Hana")
    about_game(desk, cup, "move", 7, 2, to=3)
    assert cup.pairings(2).rows() == [(2, 3, "Alder Ann", "Huang Hana", 4, None, True)]
    desk.post(at(cup, "rounds/2/forbid"), data={"one": "#1", "other": "#8", "allow": "yes"})
    assert not cup.event.forbidden


def test_a_latecomer_meets_the_bye_and_another_player_leaves(league, desk):
    cup = fields.started(league, players=5)
    desk.post(
        at(cup, "register"), data={"name": "Late, Lu", "grade": "4k", "checked_in": "yes", "from_round": 1}
    )
    assert "Without a game: Late Lu." in words(desk.get(at(cup, "rounds/1")))
    desk.post(at(cup, "rounds/1/pair"))
    assert [len(game.players) for game in cup.event.rounds[0].games] == [2, 2, 2]
    assert "still needs a result" in words(desk.post(at(cup, "players/1/withdraw"), data={"from_round": 2}))
    assert cup.event.entrant(1).withdrawn_from == 2
    desk.post(at(cup, "players/1/rejoin"))
    assert cup.event.entrant(1).withdrawn_from == 0
    assert "Withdraw them instead" in words(desk.post(at(cup, "players/1/remove")))


def test_an_old_page_saves_only_what_was_changed_on_it(league, desk):
    cup = fields.started(league, bar="2k")
    shown = {"bar": "auto", "was_bar": "auto", "city": "Kiel", "was_city": ""}
    desk.post(at(cup, "settings"), data=shown | {"round_down": "no", "was_round_down": "yes"})
    assert (cup.event.rules.bar, cup.event.rules.city, cup.event.rules.round_down) == ("2k", "Kiel", False)
    desk.post(at(cup, "players/1"), data={"club": "", "was_club": "Kiel", "grade": "9k", "was_grade": "9k"})
    assert (cup.event.entrant(1).club, cup.event.entrant(1).grade) == ("", "1k")


def test_every_setting_has_a_control_in_some_system():
    groups = (group for system in SYSTEMS for group in controls(default_rules(system)).values())
    assert {control.name for group in groups for control in group} == set(Rules._fields)


def test_scores_decide_unless_every_place_or_the_first_is_given(league, desk):
    cup = fields.started(league, "schedule", 4)
    players = cup.event.rounds[0].games[0].players
    scores = {
        f"score_{player}": score for player, score in zip(players, ("10", "7,5", "10", "3"), strict=True)
    }
    for places, expected in [("    ", (1, 3, 1, 4)), ("  1 ", (2, 3, 1, 4)), ("4321", (4, 3, 2, 1))]:
        typed = {f"place_{player}": place for player, place in zip(players, places, strict=True)}
        about_game(desk, cup, "result", force="yes", **scores, **typed)
        assert cup.event.rounds[0].games[0].places == expected
    assert "Some places are blank" in words(
        about_game(desk, cup, "result", **scores, **{f"place_{players[0]}": 2})
    )


def test_a_file_comes_back_as_a_tournament(league, desk):
    cup = fields.started(league)
    cup.enter_outcomes({1: "white", 2: "black"})
    file = ("open.xml", desk.get(at(cup, "files/report?kind=xml")).content)
    assert "Imported Copy." in words(
        desk.post("/tournaments/import", data={"name": "Copy"}, files={"file": file})
    )
    assert Tournament(league, "Copy").pairings().drop("fixed").equals(cup.pairings().drop("fixed"))


def test_a_spreadsheet_with_other_headers(league, desk):
    cup, files = Tournament.create(league, "Cup"), {"file": ("a.csv", b"Wer,Klasse\nAnn,2k\nBo,3d\n")}
    assert "use “Other headers”" in words(desk.post(at(cup, "register/sheet"), files=files))
    desk.post(at(cup, "register/sheet"), files=files, data={"column_name": "Wer", "column_grade": "Klasse"})
    assert cup.players().select("player", "grade").rows() == [("Ann", "2k"), ("Bo", "3d")]


@pytest.mark.parametrize("system", ["mcmahon", "schedule"])
def test_nonsense_gets_a_message_and_never_a_fault(league, app, desk, system):
    cup = fields.started(league, system)
    before = cup.event
    names = "name names member file egd table players player round from_round outcome to handicap first"
    for route in iter_route_contexts(app.routes):
        if route.path.startswith("/tournaments/{") and not route.path.endswith("/add"):
            for number, text in (("1", ""), ("1", "²\0"), ("0", "-1"), ("9" * 30, "9" * 30)):
                address = re.sub(r"{\w+}", number, route.path.replace("{tournament}", "Spring Open"))
                for method in route.methods:
                    typed = dict.fromkeys(names.split(), text)
                    answer = desk.request(method, address, data=typed, params={"instead": text, "who": text})
                    assert answer.status_code < 500, address
    assert cup.event.rules == before.rules


def test_the_first_macmakko_pairing_offers_a_bar(league, desk):
    cup = Tournament.create(league, "Cup", "macmakko")
    cup.register(fields.go_players(20))
    assert 'name="bar"' in desk.get(at(cup, "rounds/1")).text
    desk.post(at(cup, "rounds/1/pair"), data={"bar": "yes"})
    starts = cup.players()["start"]
    assert 6 <= (starts == starts.max()).sum() <= 12
