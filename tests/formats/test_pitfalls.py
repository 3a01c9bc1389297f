"""Faults with files and names that users meet in other tools."""

import pytest

import podium
from podium.history.near_misses import name_remarks
from tests.formats.support import read, told, upload
from tests.support import run_cli


def test_spellings_of_one_name_are_one_player_and_a_near_miss_is_offered():
    ratings = podium.rate(upload("Winner,Loser\nRenée,Bo\nrenée ,Bo\nRene\u0301e,Bo\nRenee,Bo"), "elo")
    assert dict(ratings.leaderboard.select("player", "games").rows()) == {"Renée": 3, "Renee": 1, "Bo": 4}
    assert "'Renee' and 'Renée'" in " ".join(name_remarks(ratings.history))


def test_newest_first_with_several_games_a_day():
    rows = ["2026-03-05,Ann,Bo", "2026-03-05,Bo,Cy", "2026-03-12,Cy,Ann", "2026-03-12,Ann,Bo"]
    oldest, newest = (read("\n".join(["Date,Winner,Loser", *order])) for order in (rows, rows[::-1]))
    assert podium.rate(newest, "elo").leaderboard.equals(podium.rate(oldest, "elo").leaderboard)


@pytest.mark.parametrize(
    "text",
    [
        "match,player,place\n1,NA,1\n1,null,2\n1,007,3\n1,7,4",
        "P1,Score 1,P2,Score 2,P3,Score 3,P4,Score 4\n7,1,007,2,null,3,NA,4",
        "1st,2nd,3rd,4th\nNA,null,007,7",
    ],
)
def test_names_that_look_like_values(text):
    assert told(read(text)) == "NA > null > 007 > 7"


@pytest.mark.parametrize(
    ("last", "words"), [("Ann,3", "twice"), ("Cy,NaN", "no result"), ("Cy,", "no result")]
)
def test_a_repeated_player_or_a_missing_result_is_refused_with_the_row(last, words):
    with pytest.raises(podium.InputError, match=f"row 4: .*{words}"):
        read(f"Game,Name,Points\n1,Ann,1\n1,Bo,2\n1,{last}")


def test_an_ambiguous_date_is_not_guessed():
    text = "Date,Winner,Loser\n03/04/2026,Ann,Bo\n04/03/2026,Cy,Bo"
    with pytest.raises(podium.InputError, match=r"row 2: .*3 April 2026 or 4 March 2026.*date_order='dmy'"):
        read(text)
    assert told(read(text, date_order="mdy")) == "Ann > Bo; Cy > Bo"
    assert told(read(text, date_order="dmy")) == "Cy > Bo; Ann > Bo"


@pytest.mark.parametrize(("header", "low", "high"), [("score", 5, 9), ("winner", "no", "yes")])
def test_a_rank_that_was_the_seating(header, low, high):
    text = f"game,player,rank,{header}\n" + "".join(f"{n},Ann,1,{low}\n{n},Bo,2,{high}\n" for n in (1, 2))
    with pytest.raises(podium.InputError, match=r"contradicts.*'place': None"):
        read(text)
    assert told(read(text, columns={"place": None})) == "Bo > Ann; Bo > Ann"


def test_markup_stays_text_in_the_terminal_and_in_charts(tmp_path):
    (tmp_path / "a.csv").write_text("Winner,Loser\n=1+1,<b>Bo</b>\n")
    done = run_cli("rate", tmp_path / "a.csv", "-m", "elo", "--plot", tmp_path / "a.svg", "--min-games", 1)
    assert [line.split()[1] for line in done.out.splitlines()[2:]] == ["=1+1", "<b>Bo</b>"]
    assert "<b>" not in (tmp_path / "a.svg").read_text()
