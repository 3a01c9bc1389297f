"""Made-up matches, in the shapes that real leagues' files have. A bar ends a line."""

import polars as pl
import pytest

import podium
from tests.formats.support import read, told

DUELS = "Ann > Bo; Cy > Bo; Ann = Cy"
DECIDED = "Ann > Bo; Cy > Bo"
TABLES = "Ann > Bo > Cy; Cy > Di > Ann"
WINNERS = "Ann > Bo = Cy; Cy > Ann = Di"
DOUBLES = "Ann & Bo > Cy & Di; Bo & Di > Ann & Cy"
D1, D2, D3 = "2026-03-05", "2026-03-12", "2026-03-19"

ROWS = [
    (f"Date,Name,Score|{D1},Ann,2|{D1},Bo,1|{D1},Bo,2|{D1},Ann,1", "Ann > Bo; Bo > Ann"),
    ('Game,Place,Name,Score|1,"Rome, Italy",Ann,2|1,"Rome, Italy",Bo,1', "Ann > Bo"),
    ("Name,Deck,Score|Game 1,,|Ann,a,2|Bo,b,1|Game 2,,|Bo,a,1|Cy,b,2", DECIDED),
    (f"When,Name,VP|{D1},Ann,9|{D1},Bo,7|{D1},Cy,3|{D2},Cy,9|{D2},Di,8|{D2},Ann,1", TABLES),
    (f"Game,Date,Player,Score|1,{D1},Ann,9|,,Bo,7|,,Cy,3|2,{D2},Cy,9|,,Di,8|,,Ann,1", TABLES),
    (
        f"Date,Game,Who,Pts|{D1},1,Ann,9|{D1},1,Bo,7|{D1},1,Cy,3|{D2},1,Cy,9|{D2},1,Di,8|{D2},1,Ann,1|{D2},2,Ann,2|{D2},2,Di,1",
        f"{TABLES}; Ann > Di",
    ),
    (f"Date,Player,Place|{D1},Ann,1st|{D1},Bo,2nd|{D1},Cy,3rd|{D1},Cy,1st|{D1},Di,2nd|{D1},Ann,DNF", TABLES),
    (f"Date,Player,Place|{D1},Bo,2|{D1},Ann,1|{D1},Cy,3|{D1},Ann,3|{D1},Cy,1|{D1},Di,2", TABLES),
    (f"Date,Player,Place|{D1},Ann,1|{D1},Bo,2|{D1},Cy,1|{D1},Di,2", "Ann > Bo; Cy > Di"),
    (f"Date,Player,Score|{D1},Ann,9|,Bo,7|,Cy,3|,,|{D1},Cy,9|,Di,8|,Ann,1", TABLES),
    (
        "Round,Table,Name,Points|1,1,Ann,9|1,1,Bo,7|1,2,Cy,3|1,2,Di,1|2,1,Ann,1|2,1,Cy,2",
        "Ann > Bo; Cy > Di; Cy > Ann",
    ),
    ("ID,Game ID,Player,Result|1,a,Ann,W|2,a,Bo,L|3,b,Bo,Loss|4,b,Cy,Win|5,c,Ann,D|6,c,Cy,draw", DUELS),
    ("Race,Bot,Result|a,Ann,1|a,Bo,2|a,Cy,3|b,Cy,1|b,Di,2|b,Ann,3", TABLES),
    ("Game,Player,Result|1,Ann,1|1,Bo,0|2,Bo,0|2,Cy,1|3,Ann,0.5|3,Cy,0.5", DUELS),
    ("Game #,Player,Deck,Winner|1,Ann,x,Ann|1,Bo,y,Ann|1,Cy,z,Ann|2,Cy,x,cy|2,Di,y,|2,Ann,z,", WINNERS),
    ("Game,Player,Win?|1,Ann,x|1,Bo,|1,Cy,|2,Cy,x|2,Di,|2,Ann,", WINNERS),
    ("Match,First name,Last name,Place|1,Ann,Lee,1|1,Ann,Ray,2", "Ann Lee > Ann Ray"),
    ("Match,Player,Place|1,Ann,1|1,Bo,2|1,Cy,DNS|2,Cy,1|2,Bo,2|3,,|3,,", DECIDED),
    ("Match,Team,Score|1,Ann & Bo,9|1,Cy & Di,3|2,Ann & Cy,1|2,Bo & Di,2", DOUBLES),
    (
        "Match,Player,Team,Goals,Won|1,Ann,a,6,1|1,Bo,a,4,1|1,Cy,b,5,0|1,Di,b,1,0"
        "|2,Ann,a,1,0|2,Cy,a,7,0|2,Bo,b,2,1|2,Di,b,8,1",
        DOUBLES,
    ),
    (
        "resultId,raceId,driverId,constructorId,grid,position,positionText,positionOrder,points,time,rank"
        "|1,18,7,1,2,1,1,1,10,1:34:50.616,3|2,18,8,1,1,2,2,2,8,+5.478,1|3,18,9,2,3,\\N,R,3,0,\\N,2",
        "7 > 8 > 9",
    ),
    (
        "Track,Position,No,Driver,Team,Laps,Points|Spa,1,4,Ann,Red,44,25|Spa,2,5,Bo,Red,44,18|Spa,NC,6,Cy,Blue,3,0"
        "|Monza,1,6,Cy,Blue,53,25|Monza,2,7,Di,Blue,53,18|Monza,DQ,4,Ann,Red,53,0",
        TABLES,
    ),
    (
        "TEAM_ID,TEAM_NAME,GAME_ID,GAME_DATE,MATCHUP,WL,PTS,REB"
        f"|1,Ann,0021,{D1},A vs. B,W,99,4|2,Bo,0021,{D1},B @ A,L,90,5"
        f"|2,Bo,0022,{D2},B vs. C,L,80,4|3,Cy,0022,{D2},C @ B,W,88,5",
        DECIDED,
    ),
    ("Game ID,Player,Opponent,Result|1,Ann,Bo,W|1,Bo,Ann,L|2,Bo,Cy,L|2,Cy,Bo,W", DECIDED),
    ("Spiel;Spieler;Punkte|1;Ann;9,5|1;Bo;9,25|2;Cy;1.200,5|2;Bo;900", DECIDED),
]

SIDES = [
    ("Seat 1 Name,Seat 1 Score,Seat 2 Name,Seat 2 Score|Ann,3,Bo,1|Bo,0,Cy,2", DECIDED),
    ("Player A,Wins A,Player B,Wins B|Ann,3,Bo,1|Bo,0,Cy,2", DECIDED),
    ("Home,Away,Score|Ann,Bo,3:10|Bo,Cy,21:19", "Bo > Ann; Bo > Cy"),
    ("Player,Score,Player,Score|Ann,3,Bo,1|Bo,0,Cy,2|Ann,1,Cy,1", DUELS),
    ("p1,p2,score1,score2|Ann,Bo,3,1|Bo,Cy,0,2|Ann,Cy,1,1", DUELS),
    ("PlayerA,PlayerB,ScoreA,ScoreB|Ann,Bo,3,1|Bo,Cy,0,2|Ann,Cy,1,1", DUELS),
    ("Team 1,Score,Score,Team 2|Ann,3,1,Bo|Bo,0,2,Cy|Ann,1,1,Cy", DUELS),
    ("Player 1,Team 1,Goals 1,Player 2,Team 2,Goals 2|Ann,X,3,Bo,Y,1|Bo,X,0,Cy,Y,2|Ann,Y,1,Cy,Y,1", DUELS),
    ("Player 1,,Player 2,|Name,Score,Name,Score|Ann,3,Bo,1|Bo,0,Cy,2|Ann,1,Cy,1", DUELS),
    ("Name 1,Place 1,Name 2,Place 2,Name 3,Place 3|Bo,2,Ann,1,Cy,3|Cy,1,Ann,3,Di,2", TABLES),
    ("East,South,West,E score,S score,W score|Bo,Ann,Cy,0,9,-9|Cy,Ann,Di,5,-4,-1", TABLES),
    ("東,東 点数,南,南 点数,西,西 点数|Bo,0,Ann,9,Cy,▲9|Cy,5,Ann,▲4,Di,▲1", TABLES),
    ("P1,P1 pts,P2,P2 pts,P3,P3 pts,P4,P4 pts|Ann,3,Bo,2,Cy,1,NA,NA|Cy,3,Di,2,-,-,Ann,1", TABLES),
    ("P1,P1 pts,P2,P2 pts,P3,P3 pts|Ann,3,Bo,2,NA,1", "Ann > Bo > NA"),
    (
        "Div,Date,Time,HomeTeam,AwayTeam,FTHG,FTAG,FTR,HTHG,HTAG,HTR,Referee,HS,AS,B365H,B365D,B365A"
        "|E0,13/08/26,15:00,Ann,Bo,3,1,H,0,1,A,Zed,1,9,2.1,3,4|E0,14/08/26,15:00,Bo,Cy,0,2,A,0,0,D,Zed,9,1,2,3,4"
        "|E0,15/08/26,12:30,Ann,Cy,1,1,D,1,0,H,Yan,3,3,2,3,4",
        DUELS,
    ),
    ("Home,Away,FTR|Ann,Bo,H|Bo,Cy,A|Ann,Cy,D", DUELS),
    ("Home,Away,Result|Ann,Bo,1|Bo,Cy,2|Ann,Cy,X", DUELS),
    ("Home,Score,Away|Ann,3–1,Bo|Bo,0:2 (0:1),Cy|Ann,1 - 1,Cy|Bo,,Ann|Cy,postponed,Bo", DUELS),
    (
        "Round,Date,Team 1,FT,HT,Team 2|1,Sat Aug 1 2026,Ann,3-1,0-1,Bo|2,Sun Aug 2 2026,Bo,0-2,0-0,Cy",
        DECIDED,
    ),
    ("Home Team,Away Team,Home,Away|Ann,Bo,3,1|Bo,Cy,0,2|Ann,Cy,1,1", DUELS),
    ("Visitor/Neutral,PTS,Home/Neutral,PTS,Attend.|Ann,99,Bo,90,500|Bo,80,Cy,88,600", DECIDED),
    ("Visitor,G,Home,G|Ann,3,Bo,1|Bo,0,Cy,2", DECIDED),
    ("HOME_TEAM_ID,VISITOR_TEAM_ID,PTS_home,FG_PCT_home,PTS_away,HOME_TEAM_WINS|11,12,99,.4,90,1", "11 > 12"),
    ("team1,team2,elo1_pre,elo2_pre,score1,score2|Ann,Bo,1,2,3,1|Bo,Cy,2,1,0,2", DECIDED),
    ("Heim;Gast;Ergebnis|Ann;Bo;3:1|Bo;Cy;0:2|Ann;Cy;1:1", DUELS),
    ("White,Black,Result|Ann,Bo,1-0|Bo,Cy,0-1|Ann,Cy,½-½|Bo,BYE,1-0|Cy,Bo,*", DUELS),
    (
        'White,Black,Result|"Lee, Ann","Lee, Bo",1|"Lee, Bo","Ray, Ann",0.5',
        "Lee, Ann > Lee, Bo; Lee, Bo = Ray, Ann",
    ),
    (
        "winner,white_id,white_rating,black_id,black_rating|white,Ann,1,Bo,2|black,Bo,2,Cy,1|draw,Ann,1,Cy,1",
        DUELS,
    ),
    ("Black,Black rank,White,White rank,Result|Ann,3k,Bo,1d,B+R|Bo,1d,Cy,2d,W+3.5|Ann,3k,Cy,2d,Jigo", DUELS),
    ("model_a,model_b,winner|Ann,Bo,model_a|Bo,Cy,model_b|Ann,Cy,tie (bothbad)", DUELS),
    ("R_fighter,B_fighter,Winner|Ann,Bo,Red|Bo,Cy,Blue|Ann,Cy,Draw", DUELS),
    (
        "team1,team2,toss_winner,winner,result|Ann,Bo,Bo,Ann,runs|Bo,Cy,Bo,Cy,wickets|Ann,Cy,Cy,NA,no result",
        DECIDED,
    ),
    (
        "Player_1,Player_2,Winner,Rank_1,Rank_2,Pts_1,Pts_2|Ann,Bo,Ann,80,7,50,900|Bo,Cy,Cy,7,30,900,400",
        DECIDED,
    ),
    ("Player 1,Player 2,Winner,Score|Ann,Bo,Ann,4-2|Bo,Cy,cy,4-1", DECIDED),
    ("Player 1,Player 2,Score|Ann,Bo,6-4 3-6 7-6(5)|Bo,Cy,6-0 4-6 5-7", DECIDED),
    ("Player 1,Player 2,Player 1 won|Ann,Bo,TRUE|Bo,Cy,FALSE", DECIDED),
    ("Player 1,Player 2,Player 3,First player,Winner|Ann,Bo,Cy,Bo,Ann|Ann,Cy,Di,Di,Cy", WINNERS),
    ("Seat 1,Seat 2,Seat 3,Winner|Ann,Bo,Cy,1|Ann,Cy,Di,2", WINNERS),
    ("Player1,Deck1,Player2,Deck2,Player3,Deck3,Winning deck|Ann,x,Bo,y,Cy,z,x|Ann,x,Cy,z,Di,y,z", WINNERS),
    ('Player 1,Player 2,Player 3,Winner|Ann,Bo,Cy,"Ann, Bo"', "Ann = Bo > Cy"),
    ("Player 1,Player 2,Player 3,Winner,Runner-up|Cy,Bo,Ann,Ann,Bo|Ann,Cy,Di,Cy,Di", TABLES),
    ("First player,Second player,Winner|Ann,Bo,Ann|Bo,Cy,Cy", DECIDED),
    ("Challenger,Opponent,Winner|Ann,Bo,Ann|Bo,Cy,Cy", DECIDED),
    ("Player,Opponent,Result|Ann,Bo,W|Bo,Cy,L 1-3|Ann,Cy,D", DUELS),
    (f"Date,Team,Opp,GF,GA|{D1},Ann,Bo,3,1|{D1},Bo,Ann,1,3|{D2},Bo,Cy,0,2|{D2},Cy,Bo,2,0", DECIDED),
    ("Home,Away,Result|Trinidad and Tobago,Brighton & Hove,1-0", "Trinidad and Tobago > Brighton & Hove"),
    ('Players,Winner|"Ann, Bo, Cy",Ann|"Ann, Cy and Di",Cy', WINNERS),
    ("Players,Scores|Ann; Bo; Cy,9; 7; 3|Ann; Cy; Di,1; 9; 8", TABLES),
]

ORDERS = [
    ("1st Place Name,1st Place Score,2nd Place Name,2nd Place Score|Ann,9,Bo,7|Cy,9,Bo,1", DECIDED),
    ("Winner,Player 2,Player 3|Ann,Bo,Cy|Cy,Ann,Di", WINNERS),
    ("Winner,Opponent 1,Opponent 2|Ann,Bo,Cy|Cy,Ann,Di", WINNERS),
    ("Who won?,Who lost?,What was the score?|Ann,Bo,3-1|Cy,Bo,2-0", DECIDED),
    ("Winner,Loser|Ann,Bo|Di,|Cy,Bo", DECIDED),
    ("Winner,Loser,Draw|Ann,Bo,|Cy,Bo,no|Ann,Cy,yes", DUELS),
    ("Winner/tie,,Loser/tie,PtsW,PtsL|Ann,@,Bo,9,3|Cy,,Bo,7,0|Ann,,Cy,3,3", DUELS),
    ("Season,DayNum,WTeamID,WScore,LTeamID,LScore,WLoc|2026,20,1228,81,1328,64,N", "1228 > 1328"),
    (
        "Winner,Loser,WRank,LRank,WPts,LPts,W1,L1,Wsets,Lsets|Ann,Bo,80,7,50,900,4,6,2,1|Cy,Bo,3,7,990,900,6,1,2,0",
        DECIDED,
    ),
    (
        "tourney_id,tourney_name,tourney_date,match_num,winner_id,winner_seed,winner_name,winner_rank,"
        "winner_rank_points,loser_id,loser_name,loser_rank,loser_rank_points,score,round,w_ace,l_ace"
        "|t1,Open,20260105,1,101,,Ann,80,50,102,Bo,7,900,6-4 6-4,R32,1,9"
        "|t1,Open,20260105,2,103,2,Cy,9,800,101,Ann,80,50,6-1 2-0 RET,R16,1,9"
        "|t1,Open,20260105,3,103,2,Cy,9,800,104,Di,1,999,W/O,QF,,",
        "Ann > Bo; Cy > Ann; Cy > Di",
    ),
    ("First,Second,Third|Ann,Bo,Cy|Cy,Di,Ann", TABLES),
    ("Winner,Runner up,3rd place|Ann,Bo,Cy|Cy,Di,Ann", TABLES),
    ("Place 1,Place 2,Place 3|Ann,Bo,Cy|Cy,Di,Ann", TABLES),
    (f"Date,1,2,3|{D1},Ann,Bo,Cy|{D2},Cy,Di,Ann", TABLES),
    ("1st,Score,2nd,Score,3rd,Score|Ann,9,Bo,7,Cy,3|Cy,9,Di,9,Ann,1", TABLES),
    ("1st,2nd,3rd|Ann,Bo & Cy,|Cy,Bo,Ann", "Ann > Bo = Cy; Cy > Bo > Ann"),
    ('Winner,Losers|Ann,"Bo, Cy"|Cy,"Ann, Di"', WINNERS),
    ("Winner,Loser 1,Loser 2|Ann,Bo,Cy|Cy,Ann,Di", WINNERS),
    (f"Date,Ranking|{D1},Ann > Bo > Cy|{D2},Cy > Di > Ann", TABLES),
    (f"Date,Winner,Loser|{D1},,|,Ann,Bo|{D2},,|,Cy,Bo", DECIDED),
]

TEAMS = [
    ("t1p1,t1p2,t2p1,t2p2,t1 score,t2 score|Ann,Bo,Cy,Di,10,3|Ann,Cy,Bo,Di,8,10", DOUBLES),
    (
        "Player 1 Team A,Player 2 Team A,Player 1 Team B,Player 2 Team B,Winner"
        "|Ann,Bo,Cy,Di,A|Ann,Cy,Bo,Di,Team B",
        DOUBLES,
    ),
    (
        "Red Defense,Red Offense,Blue Defense,Blue Offense,Red,Blue|Ann,Bo,Cy,Di,10,3|Ann,Cy,Bo,Di,8,10",
        DOUBLES,
    ),
    ("Player 1,Partner 1,Player 2,Partner 2,Score|Ann,Bo,Cy,Di,21-9|Ann,Cy,Bo,Di,8-21", DOUBLES),
    ("Team 1,Team 2,Winner|Ann/Bo,Cy/Di,Bo/Ann|Ann/Cy,Bo/Di,Bo/Di", DOUBLES),
    ("w_player1,w_p1_age,w_player2,l_player1,l_player2,w_rank|Ann,30,Bo,Cy,Di,9|Bo,20,Di,Ann,Cy,3", DOUBLES),
    ("Winner,Loser|Ann and Bo,Cy and Di|Bo and Di,Ann and Cy|Ann,Bo", f"{DOUBLES}; Ann > Bo"),
    (
        "Player 1,Player 2,Team 1 score,Player 3,Player 4,Team 2 score|Ann,Bo,10,Cy,Di,3|Ann,Cy,8,Bo,Di,10",
        DOUBLES,
    ),
    ("Player 1,Player 2,Opponent 1,Opponent 2,Result|Ann,Bo,Cy,Di,Win|Ann,Cy,Bo,Di,Loss", DOUBLES),
]

GRIDS = [
    ("Winner,Ann,Bo,Cy,Di,Notes|Ann,x,x,x,,fun|Cy,x,,x,x,", WINNERS),
    ("Ann,Bo,Cy,Di,Winner|1,1,1,0,Ann|1,0,1,1,Cy", WINNERS),
    ("Ann,Bo,Cy,Di,Winner,Turns|Elves,Orcs,Imps,,Ann,9|Orcs,-,Imps,Elves,Cy,7", WINNERS),
    ('Place,Ann,Bo,Cy|"Rome, Italy",9,7,|"Oslo, Norway",,3,8', DECIDED),
    (f"Date,Ann,Bo,Cy,Di,Minutes,Notes|{D1},9,7,3,-,60,fun|{D2},1,x,9,8,75,|Total,10,7,12,8,135,", TABLES),
    ("Game,Ann,Bo,Cy,Di|1,1,2,3,|2,3,,1,2|3,1,2,,", f"{TABLES}; Ann > Bo"),
    ("Places|Game,Ann,Bo,Cy,Di|1,1,2,3,0|2,3,0,1,2", TABLES),
    (f",Ann,Bo,Cy,Di|{D1},1st,2nd,5th,|{D2},8th,,3rd,4th", TABLES),
    ("Ann,Bo,Cy|W,L,|,L,W|D,,D", DUELS),
    ("Ann,Bo,Cy|1,0,|,0,1|0.5,,0.5", DUELS),
    ("Ann,Bo,Cy,Di,Winner|9,9,3,,Ann|1,,9,8,Cy", TABLES),
    ("Ann,Bo,Cy|9,7,|,3,8|4,,4|13,10,12", DUELS),
    ("Score Ann,Score Bo,Score Cy,Score Di|9,7,3,|1,,9,8", TABLES),
    ("Ann's points,Ann's colour,Bo's points,Bo's colour,Cy's points|9,red,7,blue,|,,3,red,8", DECIDED),
    (f"Date,Ann,,Bo,,Cy,|,Score,Place,Score,Place,Score,Place|{D1},9,1,7,2,,|{D2},,,3,2,8,1", DECIDED),
    ("Ann B,Red,May,Max|9,7,,|,3,8,1", "Ann B > Red; May > Red > Max"),
    ("Name,Game 1,Game 2,Total|Ann,9,1,10|Bo,7,,7|Cy,3,9,12|Di,,8,8", TABLES),
    (f",{D1},{D2}|Ann,1st,3rd|Bo,2nd,|Cy,3rd,1st|Di,,2nd", TABLES),
]


def lines(text):
    return text.replace("|", "\n") + "\n"


@pytest.mark.parametrize(("text", "matches"), [*ROWS, *SIDES, *ORDERS, *TEAMS, *GRIDS])
def test_layouts(text, matches):
    assert told(read(lines(text))) == matches


@pytest.mark.parametrize(
    ("text", "cause", "options", "matches"),
    [
        (
            "Us,Them,For,Conceded|Ann,Bo,3,1|Bo,Cy,0,2",
            "columns=",
            {"home": "Us", "away": "Them", "home score": "For", "away score": "conceded"},
            DECIDED,
        ),
        (
            "Game,Tag,Kills,Deaths|1,Ann,9,1|1,Bo,2,3|2,Bo,1,0|2,Cy,4,4",
            "columns=",
            {"player": "Tag", "score": "Kills"},
            DECIDED,
        ),
        (
            "Player 1,Player 2|Ann,Bo|Cy,Bo",
            "no column gives the result",
            {"1st": "Player 1", "2nd": "Player 2"},
            DECIDED,
        ),
        (
            "Player 1,Player 2,Winner|Ann,Bo,1|Bo,Cy,0",
            "no column gives the result|no player",
            {"player 1 won": "Winner"},
            DECIDED,
        ),
        (
            "Game,Name,Points,Total|1,Ann,1,9|1,Bo,2,7|2,Bo,4,5|2,Cy,3,6",
            "different winners",
            {"score": "Total"},
            DECIDED,
        ),
        (
            "Player 1,Player 2,Player 3,Player 4,Score 1,Score 2|Ann,Bo,Cy,Di,10,3|Ann,Cy,Bo,Di,8,10",
            "whose partner",
            {f"team {1 + n // 2} player {1 + n % 2}": f"Player {n + 1}" for n in range(4)},
            DOUBLES,
        ),
        (
            f"Date,Name,Score,Set|{D1},Ann,2,a|{D1},Bo,1,a|{D1},Bo,1,b|{D1},Cy,2,b",
            "tells the matches apart",
            {"match": "Set"},
            DECIDED,
        ),
        ("Ann,Bo,Cy,Heat map|9,7,,x|,3,8,y", None, {"Heat map": None}, DECIDED),
        (
            "Ann,Bo,Cy,Dice" + "|9,7,8,60" * 5,
            "may be no player",
            {"Dice": None},
            "; ".join(["Ann > Cy > Bo"] * 5),
        ),
        ("Ann,Bo,Cy|2,1,|,1,2", None, {"place": None}, DECIDED),
    ],
)
def test_a_refusal_names_the_option_that_settles_it(text, cause, options, matches):
    if cause:
        with pytest.raises(podium.InputError, match=cause):
            read(lines(text))
    assert told(read(lines(text), columns=options)) == matches


UNRELATED = {
    "Notes": ["", "long game"],
    "Duration (min)": [45, 60],
    "Location": ["Club", "Club"],
    "Season": [1, 1],
    "# Players": [4, 3],
    "Players": [4, 4],
    "Winner's faction": ["Elves", "Orcs"],
    "First player": ["Ann", "Ann"],
    "Class": ["Mage", "Thief"],
    "Team": ["", ""],
    "": [0, 1],
}


@pytest.mark.parametrize(
    "path",
    [
        "scores.plain",
        "scores.column-per-player",
        "winner.named",
        "duel.white-black",
        "places.finishing-order",
        "doubles.four-columns",
        "scores.numbered-pairs",
    ],
)
def test_unrelated_columns_change_nothing(shared, path):
    text = (shared / "sheets" / f"{path}.csv").read_text("utf-8")
    header, *rows = text.splitlines()
    wider = [",".join([header, *UNRELATED])]
    wider += [
        ",".join([row, *(str(cells[n % 2]) for cells in UNRELATED.values())]) for n, row in enumerate(rows)
    ]
    assert told(read("\n".join(wider))) == told(read(text))


def test_zeros_may_be_absences():
    text = lines("Ann,Bo,Cy|9,7,0|0,3,8")
    with pytest.raises(podium.InputError, match="absent=0"):
        read(text)
    assert told(read(text, absent=0)) == DECIDED
    assert told(read(text, absent="none")) == "Ann > Bo > Cy; Cy > Bo > Ann"


@pytest.mark.parametrize(
    ("text", "row", "cause"),
    [
        ("Player 1,Player 2,Winner|Ann,Bo,Ann|Ann,Bo,Bo|Bo,Cy,Ann", 4, "'Ann' under 'Winner' is no player"),
        ("P1,Score 1,P2,Score 2|Ann,3,Bo,1|Ann,3,,1", 3, "name is blank"),
        ("P1,Score 1,P2,Score 2|Ann,3,Bo,1|Ann,3,Cy,", 3, "no result"),
        ("Title||Ann,Bo,Cy|9,7,||1,1O,2|3,4,", 6, "'1O' as a score"),
        ("Winner,Loser|Ann,Bo|Bo,bo", 3, "twice"),
        ("Home,Away,Score|Ann,Bo,3-1|Ann,Bo,3-2|Ann,Bo,3-", 4, "'3-'"),
        ("Winner,Loser|Ann,Bo|Lee, Ann,Bo", 3, "more cells"),
        ('Winner,Loser|Ann,Bo|"Ann,Bo|Cy,Bo', 3, "quotation mark"),
        (f"{D1},Ann,Bo,3,1|{D2},Bo,Cy,0,2", None, "header"),
        ("Rank,Player,Points|1,Ann,9|2,Bo,7", None, "tells the matches apart"),
        ("Game,Name,Place|1,Ann,1|1,Bo,2|#REF!,Cy,3|2,Ann,1|2,Bo,2|2,Cy,3", 4, "only this row"),
        ("Ann,Bo,Cy" + "|1,4,7|5,2,1|3,8,2|6,1,3" * 5, None, "larger field"),
        (",Ann,Bo,Cy|Ann,,3,1|Bo,2,,4|Cy,0,1,", None, "No filled column"),
    ],
)
def test_faults_are_refused_with_their_row(text, row, cause):
    with pytest.raises(podium.InputError, match=cause) as caught:
        read(lines(text))
    assert caught.value.row == row


@pytest.mark.parametrize(
    ("text", "seats"),
    [
        ("Away,Home,Result|Ann,Bo,1-0", {"Ann": 2, "Bo": 1}),
        ("Black,White,Result|Ann,Bo,B+R", {"Ann": 2, "Bo": 1}),
        ("Home,Away,Result,Neutral|Ann,Bo,1-0,TRUE", {"Ann": None, "Bo": None}),
        ("Match,Player,Wind,Score|1,Ann,West,1|1,Bo,East,2", {"Ann": 3, "Bo": 1}),
        ("Match,Player,Seat,Score|1,Ann,N,1|1,Bo,S,2", {"Ann": 4, "Bo": 2}),
        ("Match,Player,Seat,Score|1,Ann,0,1|1,Bo,1,2", {"Ann": 1, "Bo": 2}),
        ("P1,P2,Winner|Ann,Bo,Ann|Ann,Bo,Bo", {"Ann": 1, "Bo": 2}),
        ("P1,P2,Winner|Ann,Bo,Ann|Bo,Ann,Bo", None),
        ("P1,P2,P3,P4,Winner|Ann,Bo,Cy,Di,Ann|Bo,Ann,Cy,Di,Bo", None),
        ("Winner,Loser|Ann,Bo", None),
        ("1st,2nd|Ann,Bo", None),
        ("Ann,Bo|3,5", None),
    ],
)
def test_seats_are_given_only_where_the_layout_says_who_sat_where(text, seats):
    table = read(lines(text)).to_frame()
    assert (dict(table.select("player", "seat").rows()) if "seat" in table.columns else None) == seats


def test_go_games_keep_their_grades_and_give_black_the_stones():
    table = read(lines("White,White rank,Black,Black rank,Handicap,Result|Ann,1d,Bo,3k,3,W+R")).to_frame()
    assert table.select("player", "grade", "handicap").rows() == [("Ann", "1d", 0), ("Bo", "3k", 3)]


def test_the_first_remark_says_how_the_file_was_read():
    history = read(lines(f"Date,Ann,Bo,Cy,Notes|{D1},9,7,,fun|{D2},,3,8,|{D3},,,,|Total,9,10,8,"))
    assert history.remarks[0] == (
        "Read games.csv as a column of scores for each player (Date, Ann, Bo, Cy): 2 matches, 3 players; "
        "skipped totals and remarks (1), the first at row 5; skipped rows without a match (1)."
    )


@pytest.mark.parametrize(("text", "matches"), [*ROWS[:4], *SIDES[:2], *ORDERS[:9], *TEAMS, *GRIDS[:6]])
def test_typed_frames_go_through_the_same_layouts(text, matches):
    frame = pl.read_csv(lines(text).encode(), try_parse_dates=True)
    for source in (frame, frame.to_pandas(), frame.to_arrow(), frame.to_dicts()):
        assert told(podium.read(source)) == matches
