"""Made-up matches, in the shapes that public data sets have."""

import json

import polars as pl
import pytest

import podium
from tests.formats.support import read, told


def lines(text):
    return text.replace("|", "\n")


@pytest.mark.parametrize(
    ("text", "matches"),
    [
        ("White,Black,Result|p7655,p12,1-0|P3,p12,0-1", "p7655 > p12; p12 > P3"),
        ("Home,Away,Result|T1,T2,H|T2,T3,A", "T1 > T2; T3 > T2"),
        ("White,Black,Result|9,4,1-0|4,7,0-1", "9 > 4; 7 > 4"),
        ("home_id,away_id,result|9,4,H|4,7,A|7,9,D", "9 > 4; 7 > 4; 7 = 9"),
        ("Home,Away,Result|9,4,A|4,7,A|7,9,H", "4 > 9; 7 > 4; 7 > 9"),
        ("Player 1,Player 2,Winner|10,4,Player 1|4,10,Player 2", "Player 1 > Player 2; Player 2 > Player 1"),
        ("race_id,horse_id,result,won|0,7,3,0|0,8,1,1|0,9,2,0", "8 > 9 > 7"),
        ("race_id,horse_id,won,result|0,7,0,30|0,8,1,50|0,9,0,40", "8 > 9 > 7"),
        ("race_id,horse_id,won,result|0,7,0,61.5|0,8,1,60.2|0,9,0,63.0", "8 > 7 = 9"),
        ("season,home,away,result|2008-9,A,B,-1.0|2008-9,A,C,0.0|2008-9,B,C,1.0", "B > A; A = C; B > C"),
        (
            "visitor,v_goals,opponent,o_goals,result|A,4,B,2,1.0|A,1,C,1,0.5|B,0,C,3,0.0",
            "A > B; A = C; C > B",
        ),
        ("home,away,result|A,B,−1|A,C,7", "B > A; A > C"),
        ("rownames,Ann,Bo|1,10,7|2,5,9", "Ann > Bo; Bo > Ann"),
        ("game_uid,account_id,is_victory|5,70,true|5,80,false", "70 > 80"),
        ("team1,team2,result,winner|A,B,normal,A|A,C,tie,|B,C,no result,", "A > B; A = C"),
        (
            "date,winner,loser,round|20230102,A,B,F|20230102,A,C,SF|20230102,B,D,R16|20230102,B,E,R32",
            "B > E; B > D; A > C; A > B",
        ),
        ("event,winner,loser,round|Cup,A,B,SF|Cup,A,C,F|Cup,B,A,SF", "A > B; A > C; B > A"),
    ],
)
def test_shapes(text, matches):
    assert told(read(lines(text))) == matches


def test_a_draw_that_only_the_status_shows():
    players = {"white": {"user": {"name": "Ann"}}, "black": {"user": {"name": "Bo"}}}
    games = [{"status": "draw"}, {"status": "mate", "winner": "black"}, {"status": "started"}]
    text = "\n".join(json.dumps({"players": players, **game}) for game in games)
    assert told(read(text, "games.ndjson")) == "Ann = Bo; Bo > Ann"


@pytest.mark.parametrize("header", ["title_bout", "title"])
def test_a_title_fight_is_no_game(header):
    history = read(lines(f"R_fighter,B_fighter,Winner,{header}|Al,Bo,Red,False|Cy,Bo,Blue,True"))
    assert "game" not in history.to_frame().columns


def test_columns_that_count_up_are_no_players():
    rows = "".join(f"{n // 5},{7 * n % 11},{5 * n % 13}\n" for n in range(30))
    assert read("episode,Ann,Bo\n" + rows).roster.names == ["Ann", "Bo"]


def test_nobody_is_at_home_on_neutral_ground():
    history = read(lines("home,away,home_score,away_score,location|A,B,2,1,Home|A,B,2,1,Neutral"))
    assert history.to_frame()["seat"].to_list() == [1, 2, None, None]


@pytest.mark.parametrize(
    ("text", "name"),
    [("Ann,Bo,Cy|3,2,1|1,3,2", "games.csv"), ("League points|Ann,Bo,Cy|3,2,1|1,2,", "games.csv")],
)
def test_league_points_are_not_taken_for_places(text, name):
    with pytest.raises(podium.InputError, match=r"may be places.*or points"):
        read(lines(text), name)
    assert told(read(lines(text), name, columns={"place": None})).startswith("Ann > Bo > Cy")
    assert told(read(lines(text), name, columns={"score": None})).startswith("Cy > Bo > Ann")


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("Ann,Bo,Cy,Winner|3,2,1,Ann|1,3,2,Bo", "Ann > Bo > Cy"),
        ("Ann,Bo,Cy,Winner|3,2,1,Cy|1,3,2,Ann", "Cy > Bo > Ann"),
        ("Ann,Bo,Cy|3,2,1|1,3,1", "Cy > Bo > Ann"),
        ("Our places|Ann,Bo,Cy|3,2,1|1,3,2", "Cy > Bo > Ann"),
    ],
)
def test_the_rest_of_a_sheet_may_tell_points_from_places(text, first):
    assert told(read(lines(text))).startswith(first)


def test_a_guessed_code_page_shows_what_it_made_of_the_names():
    remark = read("Winner,Loser\nJiří,Tomáš\n".encode("cp1250")).remarks[0]
    assert "'Jiøí'" in remark
    assert "encoding='cp1250'" in remark


def test_columns_given_as_for_a_rename_are_explained():
    frame = pl.DataFrame({"m": [1, 1], "who": ["A", "B"], "score": [1, 2]})
    with pytest.raises(podium.InputError, match=r"columns=\{'match': 'm'\}"):
        podium.read(frame, columns={"m": "match"})
