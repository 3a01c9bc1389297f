import pytest

import podium
from podium.league import access
from podium.league.errors import NotFoundError


def test_a_qr_code_never_opens_the_tournament_that_takes_its_number(tmp_path):
    with podium.League.create(tmp_path / "club.podium") as league:
        kept = podium.Tournament.create(league, "Kept").number
        backup = league.backup()
        lost = podium.Tournament.create(league, "Lost").number
        codes = {
            number: access.standing_token(league, "seed", "QR", number).secret for number in (kept, lost)
        }
        league.restore_in_place(backup)
        assert access.find_token(league, codes[kept], tournament=kept)
        assert not access.find_token(league, codes[lost], tournament=lost)


def test_what_was_remembered_of_the_league_is_forgotten(tmp_path):
    with podium.League.create(tmp_path / "club.podium", model="elo") as league:
        cup, prix = (
            podium.Tournament.create(league, "Cup", "swiss"),
            podium.Contest.create(league, "Prix", 100),
        )
        cup.register(["Ann", "Bo"])
        prix.enter(["Ann", "Bo", "Cy"])
        prix.record(["Ann", "Bo", "Cy"])

        def seen():
            return cup.players().rows(), prix.standings().rows(), league.leaderboard().rows()

        before, backup = seen(), league.backup()
        cup.register(["Di"])
        prix.record(["Cy", "Bo", "Ann"])
        assert all(now != then for now, then in zip(seen(), before, strict=True))
        league.restore_in_place(backup)
        assert seen() == before


def test_the_numbers_of_what_was_lost_are_never_used_again(tmp_path):
    with podium.League.create(tmp_path / "club.podium", model="elo") as league:
        league.record(["Ann", "Bo"])
        backup = league.backup()
        league.record(["Bo", "Ann"])
        lost = podium.Tournament.create(league, "Lost").number
        league.restore_in_place(backup)
        assert podium.Tournament.create(league, "Later").number > lost
        with pytest.raises(NotFoundError):
            podium.Tournament.by_number_or_name(league, str(lost))
        with pytest.raises(NotFoundError, match="no entry"):
            league.undo(2)
        assert league.check() == []
