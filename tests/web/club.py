"""A made-up club for the pages' tests."""

from datetime import datetime


def fill(league):
    league.configure(name="Thursday Games Club", points=[5, 3, 2, 1])
    league.import_results("example:catan")
    league.set_season("Spring 2026", "2026-03-01", "2026-05-31")
    for hour, scores in ((19, [61, 58, 40]), (20, [44, 70, 52])):
        when = datetime(2026, 12, 17, hour, 30)
        league.record(dict(zip(("Dev", "Elif", "Bram"), scores, strict=True)), game="Azul", date=when)
    teams = [["Jonas", "Elif"], ["Bram", "Dev"]]
    return league.record(teams, game="Codenames", date="2026-12-17 22:00", note="Won on the last clue.").match
