import pytest

import podium
from podium.formats.source import Upload

BOUTS = Upload(
    "bouts.csv", b"rider1_alias,rider1_win,rider2_alias,rider2_win\nAnn,0,Bo,1\nBo,1,Cy,0\nCy,1,Ann,0\n"
)


def test_numbered_slots_of_an_unknown_word_are_not_taken_for_players():
    with pytest.raises(podium.InputError, match="'player 1': 'rider1_alias'"):
        podium.read(BOUTS)
    mapped = {
        f"{kind} {n}": f"rider{n}_{field}"
        for n in (1, 2)
        for kind, field in (("player", "alias"), ("result", "win"))
    }
    assert podium.read(BOUTS, columns=mapped).to_frame().filter(place=1)["player"].to_list() == [
        "Bo",
        "Bo",
        "Cy",
    ]
