from podium.league.contests.contest import Contest
from tests.contests.helpers import TEAMS, run_races


def test_an_organiser_runs_a_contest_without_the_terminal(league, visit, look):
    page = visit("organiser", "/contests")

    def press(name):
        page.get_by_role("button", name=name, exact=True).first.click()

    def go(tab):
        page.get_by_role("link", name=tab, exact=True).click()

    page.get_by_label("Name").fill("Grand Prix")
    page.get_by_label("Prize pool").fill("15,000")
    press("Create the contest")
    assert "is not a prize pool" in page.get_by_role("alert").inner_text()
    look(page, "contests")
    page.get_by_label("Prize pool").fill("15000.00")
    press("Create the contest")
    page.get_by_label("Names").fill("\n".join([*TEAMS, "Gale Force Racing Works"]))
    press("Enter")
    go("Races")
    press("Hand out the next race")
    for place in (1, 2, 3):
        page.locator(f"[name=place-{place}]").fill(str(place))
    look(page, "contest-races")
    press("Record")
    page.get_by_text("Recorded race 1.").wait_for()

    contest = run_races(Contest(league, "Grand Prix"), 100)
    go("Teams")
    page.get_by_role("link", name="New version").nth(1).click()
    look(page, "contest-teams")
    press("Replace")
    page.get_by_text("Blaze is at version 2.").wait_for()
    run_races(contest, 100)
    for tab in ("Standings", "Luck", "Terms"):
        go(tab)
        look(page, f"contest-{tab.lower()}")
    page.get_by_label("Shares", exact=True).first.check()
    page.locator("input[name=shares]").fill("2/1")
    press("Save")
    go("Statement")
    press("Close and make a statement")
    press("Publish")
    page.get_by_role("button", name="Unpublish").wait_for()
    look(page, "contest-statement")
    assert contest.standings()["amount"].to_list()[:3] == [10_000, 5_000, 0]

    league.void(5)
    public = visit(None, "/contests/Grand%20Prix/statement")
    assert "No longer counted: match 5." in public.locator("main").inner_text()
    look(public, "contest-published")
    page.goto("/contests")
    for name in ("Statement", "Results"):
        with public.expect_download() as saved:
            public.get_by_role("link", name=name, exact=True).click()
        page.get_by_label(name, exact=True).set_input_files(saved.value.path())
    press("Verify")
    page.get_by_text("Verified: the statement follows").wait_for()
    go("Split a prize pool")
    page.get_by_label("Prize pool").fill("1000")
    press("Split")
    page.get_by_role("cell", name="500", exact=True).wait_for()
    look(page, "prizes")
