"""What the desk calls systems, figures and results."""

SYSTEMS = {
    "macmakko": ("MacMakko", "Go. Players of similar rating meet, and ratings move with each round."),
    "mcmahon": ("McMahon", "Go. Players start at their grade, and meet others on the same score."),
    "swiss": ("Swiss", "Games for two. Everyone starts level, and winners meet winners."),
    "round-robin": ("Round robin", "Games for two. Everyone meets everyone, which sets the rounds."),
    "schedule": ("Fixed tables", "Three or more at a table, planned ahead for new opponents each round."),
    "swiss-tables": ("Swiss tables", "Three or more at a table, with similar scores together, as in Catan."),
}


# The outcomes that `enter_outcomes` takes. A mark of ! is a forfeit.
OUTCOMES = {
    "1-0": "White wins",
    "0-1": "Black wins",
    "½-½": "Draw",
    "1-0!": "White wins by forfeit",
    "0-1!": "Black wins by forfeit",
    "0-0": "Both lose",
    "1-1": "Both win",
}

# A column's heading, and what it means where that is not plain
_FIGURES = {
    "sos": ("SOS", "the sum of the opponents' scores"),
    "sos1": ("SOS−1", "the sum of the opponents' scores, without the smallest"),
    "sos2": ("SOS−2", "the sum of the opponents' scores, without the two smallest"),
    "sosos": ("SOSOS", "the sum of the opponents' SOS"),
    "sodos": ("SODOS", "the sum of the defeated opponents' scores"),
    "cuss": ("CUSS", "the sum of one's scores after each round"),
    "direct": ("Direct", "points among the tied players"),
    "direct_chain": ("Chain", "who beat whom among the tied players"),
    "start": ("Start", "the rating at the start"),
    "uncorrected": ("Uncorrected", "that rating after each game so far"),
    "corrected": ("Corrected", "the rating once the opponents' results are allowed for"),
    "opponents": ("Opponents", "their mean corrected rating"),
    "victory_points": ("VP", "victory points"),
    "share": ("Share", "one's part of each table's victory points, summed"),
    "ext": ("EXT", "exploits tried"),
    "exr": ("EXR", "exploits achieved"),
}


def figure(name: str) -> tuple[str, str]:
    if name.startswith("wins_"):
        heading, meaning = _FIGURES[name.removeprefix("wins_")]
        return f"{heading} (wins)", meaning.replace("scores", "wins")
    return _FIGURES.get(name, (name.capitalize(), ""))
