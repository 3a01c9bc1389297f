from tests.web import club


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
    }.items():
        assert page.goto(path).ok, path
        look(page, name)
