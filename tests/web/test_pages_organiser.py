"""The organiser's forms, without a browser."""

import re

import polars as pl
import pytest

import podium
from podium.formats.read import Upload
from podium.formats.write import as_xlsx
from podium.league import access
from podium.web.pages.organise.importing import field_for
from tests.web.test_pages import text_of

YES = {"confirmed": "yes"}


@pytest.fixture
def new_location(tmp_path):
    """These forms only call the league, whose own tests cover both databases."""
    return lambda: str(tmp_path / "club.podium")


@pytest.fixture
def client(league, client_as):
    league.record({"Ann": 10, "Bo": 7}, game="Catan", date="2026-01-01")
    league.record({"Anne": 3, "Cy": 9}, date="2026-01-02")
    return client_as("organiser")


def upload(client, content, name="games.csv", **fields):
    return client.post("/organise/import", data=fields, files={"file": (name, content)})


def test_a_refused_form_keeps_what_was_typed_beside_its_error(league, client):
    league.set_season("Old", "2025-01-01", "2025-12-31")
    typed = {"form": "/organise/seasons", "name": 'My "best"', "first": "2026-05-01", "last": "2026-04-01"}
    page = client.post("/organise/seasons", data=typed)
    other, refused = page.text.split('<form method="post"')[1:3]
    assert page.status_code == 422
    assert page.text.count("has no days") == refused.count("has no days") == 1
    assert 'value="My &#34;best&#34;"' in refused
    assert 'value="2025-01-01"' in other


def test_a_notice_is_shown_once_whatever_it_holds(client):
    name = '李; "x"=&' * 20
    assert name in text_of(client.post("/organise/players", data={"name": name})).split("Organise Players")[0]
    assert "Added" not in client.get("/organise/players").text


@pytest.mark.parametrize(
    ("path", "fields", "says"),
    [
        ("/matches/1/void", {}, "Voided match 1"),
        ("/organise/log/2/undo", {}, "Undid entry 2"),
        ("/organise/player/merge", {"player": "Anne", "into": "Ann"}, "Merged Anne into Ann"),
        ("/organise/player/start", {"player": "Bo", "rating": "1800,5"}, "rating 1800.5"),
        ("/organise/rules", {"model": "elo", "set-k": "10", "points": "3, 1"}, "k 10"),
        ("/organise/rules", {"model": "sme", "game": "Catan"}, "Rules for Catan: model sme"),
    ],
)
def test_a_change_to_ratings_is_shown_before_it_is_made(league, client, path, fields, says):
    assert says in text_of(client.post(path, data=fields))
    assert league.log().height == 2
    client.post(path, data=fields | YES)
    assert says in league.log()["summary"][0]


def test_the_log_offers_to_undo_what_still_stands(league, client):
    league.undo(1)
    league.add_player("Di")
    assert re.findall(r"Undo entry (\d)", text_of(client.get("/organise/log"))) == ["3", "2"]


def test_a_players_names_merges_and_leaving(league, client):
    def post(action, **fields):
        page = client.post(f"/organise/player/{action}", data=fields | YES)
        return page.status_code, text_of(page)

    post("merge", player="Anne", into="Ann")
    post("rename", player="Ann", name="Annie")
    assert "Anne Merged Separate again" in post("alias", player="Annie", alias="A.")[1]
    assert post("merge", player="Bo", into="Annie")[0] == 409
    post("unmerge", player="Annie", alias="Anne")
    post("remove-alias", player="Annie", alias="Ann")
    post("retire", player="Bo", retired="yes")
    assert post("anonymise", player="Cy", name="Bo")[0] == 422
    post("anonymise", player="Cy", name="Cy")
    assert league.players().drop("player_id", "matches").rows() == [
        ("Anne", [], False),
        ("Annie", ["A."], False),
        ("Anonymous 4", [], False),
        ("Bo", [], True),
    ]


def test_start_ratings_from_a_file(league, client):
    page = client.post("/organise/players/start", files={"file": ("list.csv", "Name;Rating\nBo;1720\n")})
    assert "Bo 1 match · starts at 1720" in text_of(page)


def test_settings_seasons_and_publishing(league, client):
    client.post("/organise/settings", data={"name": "Club", "time_zone": "Asia/Tokyo", "inactive_days": "0"})
    for name in ("One", "Two"):
        client.post("/organise/seasons", data={"name": name, "first": "2026-01-01", "last": "2026-02-01"})
    client.post("/organise/seasons/remove", data={"name": "One"})
    found = league.settings()
    assert (found.name, found.time_zone, found.inactive_days, *found.seasons) == (
        "Club",
        "Asia/Tokyo",
        0,
        "Two",
    )
    assert "QR code for" in client.post("/organise/publish", data={"published": "yes"}).text
    assert access.is_published(league)


def test_an_error_does_not_say_where_the_league_is_kept(league, client_as):
    for _ in range(2):
        league.record({"Ann": 1, "Bo": 1})
    shown = text_of(client_as("organiser").post("/organise/models", data={"form": "/organise/models"}))
    assert "alone. None of the matches to score on was decided." in shown


def test_an_organiser_cannot_lock_themselves_out(client):
    assert client.post(f"/organise/links/{client.token.id}/revoke").status_code == 422


@pytest.mark.parametrize("format", ["xlsx", "csv", "json", "parquet"])
def test_an_export_imports_again_as_the_same_games(client, format):
    exported = client.get("/organise/export/download", params={"format": format}).content
    assert len(podium.read(Upload(f"x.{format}", exported))) == 2
    assert "New matches 0 Already here 2" in text_of(upload(client, exported, f"x.{format}"))


def test_a_backup_is_a_league(league, client, tmp_path):
    (copy := tmp_path / "copy.podium").write_bytes(client.get("/organise/backup").content)
    with podium.League(copy) as restored:
        assert restored.export().equals(league.export())


def test_columns_can_be_named_and_left_out(league, client):
    sheet = as_xlsx(pl.DataFrame({"Us": ["Di"], "Them": ["Ed"], "x": [3], "y": [5], "Date": ["soon"]}))
    roles = {"Us": "player 1", "Them": "player 2", "x": "score 1", "y": "score 2", "Date": "-"}
    fields = {field_for(header): role for header, role in roles.items()}
    twice = upload(client, sheet, "a.xlsx", **fields | {field_for("y"): "score 1"})
    assert "Both 'x' and 'y'" in text_of(twice)
    upload(client, sheet, "a.xlsx", lowest_wins="yes", **fields | YES)
    assert league.match(3)["summary"] == "1. Di (3), 2. Ed (5)"


def test_an_edited_file_asks_what_to_do(league, client):
    rows = "date,player,score\n" + "".join(f"2026-02-0{n},Di,{n}\n2026-02-0{n},Ed,9\n" for n in range(1, 6))
    upload(client, rows, **YES)
    edited = rows.replace("5,Di,5", "5,Di,15")
    asked = text_of(upload(client, edited))
    assert "under “Matches that have changed”" in asked
    assert "--" not in asked
    upload(client, edited, changed="update", **YES)
    assert league.match(7)["summary"] == "1. Di (15), 2. Ed (9)"


@pytest.mark.parametrize("content", [b"", b"\x00\x01\x02", b"PK\x03\x04 cut short", b"just,a,header\n"])
def test_a_file_that_is_no_results_gets_a_message(client, content):
    page = upload(client, content)
    assert page.status_code == 422
    assert 'role="alert"' in page.text


def test_a_backup_is_restored_in_place_and_links_keep_working(league, client, client_as, tmp_path):
    backup = client.get("/organise/backup").content
    league.record(["Zed", "Ann"])
    newer_link = client_as("viewer")
    for broken in (b"winner,loser", backup[: len(backup) // 2]):
        refused = client.post("/organise/restore", files={"file": ("old.podium", broken)})
        assert (refused.status_code, league.knows("Zed")) == (422, True)
    assert (
        "Restored the backup" in client.post("/organise/restore", files={"file": ("old.podium", backup)}).text
    )
    assert [row["player"] for row in newer_link.get("/api/players").json()] == ["Ann", "Anne", "Bo", "Cy"]
    assert league.record(["Ann", "Bo"]).match == 3
    assert "Restored a backup." in league.log()["summary"]
    assert league.check() == []
    with podium.League(next(tmp_path.glob("club-before-restore-*.podium"))) as kept:
        assert kept.knows("Zed")


def test_a_season_is_closed_and_its_winner_announced(client):
    client.post("/organise/seasons", data={"name": "2026", "first": "2026-01-01"})
    assert "Ann and Cy lead 2026" in text_of(client.get("/organise/seasons"))
    assert "Ann and Cy won 2026" in text_of(
        client.post("/organise/seasons/close", data={"name": "2026", **YES})
    )


def test_games_and_likely_duplicates_are_put_right(league, client):
    assert "Ann may be Anne" in text_of(client.get("/organise/players"))
    client.post("/organise/games/scoring", data={"game": "Catan", "lowest_wins": "yes", **YES})
    page = client.post("/organise/games/rename", data={"game": "Catan", "name": "Hearts", **YES})
    assert "Also entered as Catan" in text_of(page)
    assert league.match(1)["summary"] == "1. Bo (7), 2. Ann (10)"
    assert "Anne" not in text_of(client.get("/matches?until=2026-01-01")).rpartition("Find")[2]


def test_the_api_refuses_a_parameter_that_it_would_ignore(league, client):
    assert "Did you mean season?" in client.get("/api/leaderboard?seson=2026").json()["detail"]
    assert client.post("/api/players/Ann/anonymise?preview=true").status_code == 422
    assert league.knows("Ann")
