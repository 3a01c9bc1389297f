import hashlib
import json

import polars as pl
import pytest

import podium
from podium.league.contests.contest import Contest
from podium.league.errors import ConflictError
from podium.library.statements import verify
from podium.prizes.statement import Withdrawal
from tests.contests.helpers import new_contest, run_races
from tests.support import run_cli


@pytest.fixture
def contest(league):
    made = run_races(new_contest(league, pool="1000.00"), 20)
    made.resubmit("Comet")
    run_races(made, 20).close()
    return made


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    """A statement and its results."""
    folder = tmp_path_factory.mktemp("published")
    with podium.League.create(folder / "cup.podium") as league:
        contest = new_contest(league, pool=10**30)
        contest.enter(["=1+1", "NA", "007", 'Quo"te, Ltd'])
        run_races(contest, 30).resubmit("Apex")
        run_races(contest, 30).withdraw("Flash")
        contest.close()
        return contest.save(folder)


def test_a_stranger_can_recompute_it_from_the_docs(files):
    stated, lines = json.loads(files[0].read_bytes()), files[1].read_text().splitlines()[1:]
    rows = [line.split(",")[:4] for line in lines]
    assert (
        hashlib.sha256("".join(",".join(row) + "\n" for row in rows).encode()).hexdigest()
        == stated["outcome"]["digest"]
    )
    rating = {}
    for at in range(0, len(rows), 3):
        bots = [(int(entrant), int(version)) for _, entrant, version, _ in rows[at : at + 3]]
        before = [rating.setdefault(bot, 1500) for bot in bots]
        for upper in (0, 1):
            gain = 32 * (1 - 1 / (1 + 10 ** ((before[upper + 1] - before[upper]) / 400)))
            rating[bots[upper]] += gain
            rating[bots[upper + 1]] -= gain
    awards = stated["outcome"]["awards"]
    assert [a["rating"] for a in awards] == [f"{rating[a['entrant'], a['version']]:.3f}" for a in awards]
    kept = [
        merit
        for a in awards
        if (merit := round(float(a["rating"]) * 1000)) >= float(awards[0]["rating"]) * 1000 - 191_000
    ]
    squares = [(merit - kept[-1]) ** 2 for merit in kept]
    assert [int(a["amount"]) for a in awards[: len(kept)]] == [
        10**30 * square // sum(squares) for square in squares
    ]
    assert sum(int(a["amount"]) for a in awards) + int(stated["outcome"]["unallocated"]) == 10**30


def test_the_command_verifies_and_says_what_it_took_as_given(files):
    ran = run_cli("verify", *files)
    assert (ran.status, ran.out.split(":")[0]) == (0, "Verified")
    assert "window 191" in ran.out
    assert "Withdrawn, and so not paid: 'Flash'." in ran.out
    assert f"Checksum: {hashlib.sha256(files[0].read_bytes()).hexdigest()}" in ran.out
    assert run_cli("verify", files[0].parent).out == run_cli("verify", files[0]).out == ran.out


def test_the_checksum_shows_names_that_were_swapped_in_both_files(files, tmp_path):
    for file in files:
        swapped = file.read_text().replace("Apex", "@").replace("Blaze", "Apex").replace("@", "Blaze")
        (tmp_path / file.name).write_text(swapped)
    assert verify(tmp_path).statement.checksum != verify(files[0]).statement.checksum


@pytest.mark.parametrize("ending", [".xlsx", ".parquet", ".json", ".tsv"])
def test_results_may_be_saved_again(files, tmp_path, ending):
    table = pl.read_csv(files[1]).with_columns(pl.col("player").str.strip_prefix("'"))
    podium.write(table.sort("match", "entrant"), tmp_path / f"again{ending}")
    assert verify(files[0], tmp_path / f"again{ending}")


def first(stated):
    return stated["outcome"]["awards"][0]


@pytest.mark.parametrize(
    ("tamper", "words"),
    [
        (lambda s: first(s).update(amount="1"), "amount 1 should be"),
        (lambda s: first(s).update(rating="9.000"), "rating 9.000 should be"),
        (lambda s: first(s).update(player="Mallory"), "is 'Mallory' in the statement"),
        (lambda s: s["outcome"]["awards"].pop(0), "is missing from the statement"),
        (lambda s: s["outcome"]["awards"].append(first(s)), "more than once"),
        (lambda s: s["outcome"]["awards"].append(first(s) | {"entrant": 99}), "has no race"),
        (lambda s: s["outcome"].update(unallocated="77"), "rest 77 should be"),
        (lambda s: s["terms"]["model_settings"].update(k=31), "rating"),
        (lambda s: s["withdrawn"][0].update(player="Mallory"), "is 'Mallory' in the statement"),
        (lambda s: s["terms"].update(pool="5"), "amount"),
    ],
)
def test_a_changed_statement_is_caught(files, tmp_path, tamper, words):
    tamper(stated := json.loads(files[0].read_bytes()))
    (changed := tmp_path / "statement.json").write_text(json.dumps(stated))
    ran = run_cli("verify", changed, files[1])
    assert (ran.status, words in ran.out) == (1, True)


@pytest.mark.parametrize(
    ("tamper", "words"),
    [
        (lambda table: table.head(-3), "counts 60 races, and the results hold 59"),
        (lambda table: table.reverse(), "digest"),
        (lambda table: table.with_columns(version=1), "version 2 should be 1"),
        (
            lambda table: table.with_columns(pl.when(match=60).then(1).otherwise("place").alias("place")),
            "rating",
        ),
    ],
)
def test_changed_results_are_caught(files, tamper, words):
    verdict = verify(files[0], tamper(pl.read_csv(files[1]).drop("player")))
    assert not verdict
    assert words in str(verdict)


def test_the_wrong_files_get_one_message(files, tmp_path):
    assert "This is no statement" in run_cli("verify", files[1], files[0]).err
    assert "does not follow from these results" in run_cli("verify", files[0], "example:catan").out
    (bad := tmp_path / "bad.csv").write_text("match,entrant,version,place\n1,1,1,1\n1,two,1,2\n")
    assert "bad.csv, row 3: 'two' is no entrant" in run_cli("verify", files[0], bad).err


def test_a_closed_contest_takes_only_retries(league):
    contest = new_contest(league)
    done, late = contest.next_races(2)
    contest.record(done.players, race=done.race)
    assert contest.close() == contest.close()
    assert contest.record(done.players, race=done.race).repeated
    for change in (
        lambda: contest.record(late.players, race=late.race),
        contest.next_races,
        lambda: contest.resubmit("Apex"),
        lambda: contest.withdraw("Apex"),
        lambda: contest.configure(pool=1),
        league.undo,
    ):
        with pytest.raises(ConflictError):
            change()
    assert league.matches().height == 1


def test_a_correction_is_told_and_changes_nothing(league, contest):
    stated, results, luck = contest.statement(), contest.results(), contest.luck(20).table
    assert contest.notices() == []
    league.correct(39, [row["player"] for row in league.match(39)["results"]][::-1])
    league.void(2)
    league.record(["Apex", "Blaze"], event="cup")
    assert contest.statement() == stated
    assert contest.standings().equals(stated.table)
    assert contest.results().equals(results)
    assert contest.luck(20).table.equals(luck)
    assert contest.notices()[1:4] == ["Changed: match 39.", "No longer counted: match 2.", "Added: match 41."]
    assert "would get" in contest.notices()[4]
    assert verify(stated, results)
    assert "Changed: match 39." in verify(stated, league).differences
    for _ in range(3):
        league.undo()
    assert contest.notices() == []
    assert verify(stated, league)


def test_the_league_knows_the_terms_that_it_closed_on(league, contest):
    stated = contest.statement()
    forged = stated.model_copy(update={"withdrawn": [Withdrawal(entrant=99, player="Nobody")]})
    assert verify(forged, contest.results())
    assert "other terms or withdrawals" in str(verify(forged, league))


def test_a_backdated_race_is_told(league, contest):
    league.correct(30, date="2020-01-01")
    assert "The order of the races has changed." in contest.notices()


def test_a_rename_or_a_merge_leaves_the_names_as_they_were(league, contest):
    stated = contest.statement()
    league.rename("Apex", "Zenith")
    league.rename("Zenith", "Acme")
    assert (contest.statement(), contest.notices()) == (stated, ["'Apex' was renamed since."])
    league.add_player("Holding")
    league.merge("Blaze", "Holding")
    assert contest.statement() == stated
    assert any(notice.startswith("Changed: matches") for notice in contest.notices())
    assert verify(stated, contest.results())


def test_anonymising_erases_the_name_and_keeps_the_proof(league, contest, tmp_path):
    stated = contest.statement()
    league.rename("Apex", "Zenith")
    league.anonymise("Zenith")
    league.dump(tmp_path / "dump.jsonl")
    for text in (
        contest.statement().as_json(),
        str(contest.results().rows()),
        (tmp_path / "dump.jsonl").read_text(),
    ):
        assert "Apex" not in text
        assert "Zenith" not in text
    assert contest.statement().outcome.digest == stated.outcome.digest
    assert "changed the checksum" in contest.notices()[-1]
    assert verify(stated, contest.results())


def test_closing_again_adds_a_statement(league, contest):
    earlier = contest.statement()
    contest.reopen()
    assert contest.notices() == ["The contest was reopened after this statement."]
    later = run_races(contest, 5).close()
    assert (later.revision, later.outcome.races, contest.notices()) == (2, 45, [])
    assert contest.statement(1) == earlier
    assert contest.notices(1)[0] == "This statement was replaced by statement 2."
    assert verify(earlier, contest.results(1))


def test_a_dump_restores_the_statement(league, contest, new_location, tmp_path):
    league.dump(tmp_path / "dump.jsonl")
    with podium.League.restore(tmp_path / "dump.jsonl", new_location()) as copy:
        assert Contest(copy, "Cup").statement() == contest.statement()
        assert Contest(copy, "Cup").results().equals(contest.results())
        assert verify(contest.statement(), copy)


def test_saving_a_statement_overwrites_nothing(tmp_path):
    (own := tmp_path / "results.csv").write_text(text := "race,bot,place\n1,A,1\n1,B,2\n")
    made = podium.make_statement(own, 100)
    with pytest.raises(podium.InputError, match="there already"):
        made.save(tmp_path)
    assert made.save(tmp_path / "paid") == made.save(tmp_path / "paid")
    with pytest.raises(podium.InputError, match="there already"):
        podium.make_statement(own, 5).save(tmp_path / "paid")
    assert own.read_text() == text
