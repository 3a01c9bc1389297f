from tests.web import club

EIGHT = "others=Ada,Bram,Dev,Elif,Femi,Greta,Hiro,Kit"
ORGANISERS = (
    "links",
    "players",
    "import",
    "export",
    "log",
    "settings",
    "rules",
    "games",
    "seasons",
    "models",
)


def test_every_page_fits_and_names_its_controls(league, visit, look):
    last = club.fill(league)
    page = visit("organiser")
    for name, path in {
        "leaderboard": "/",
        "points": "/points?season=Spring+2026",
        "charts": "/charts",
        "player": "/player?name=Elif",
        "matches": "/matches",
        "match": "/matches/90",
        "team-match": f"/matches/{last}",
        "record": "/record",
        "record-again": f"/record?again={last}",
        "correct": "/matches/90/correct",
        "tonight": "/tonight",
        "chances": "/tonight?want=chances&others=Ada,Bram,Dev,Zoe",
        "tables": f"/tonight?want=tables&{EIGHT}",
        "teams": f"/tonight?want=teams&{EIGHT}",
        "organise": "/organise",
        "edit-player": "/organise/player?name=Elif",
        **{name: f"/organise/{name}" for name in ORGANISERS},
    }.items():
        assert page.goto(path).ok, path
        look(page, name)
