"""The default model: a Bayesian filter that fits itself to each league. See docs/reference/auto.md."""

from typing import Annotated, NamedTuple

from podium.ratings.model import Model, Refit, growing_counts
from podium.ratings.models.auto import evidence, fit, report, skill, traits
from podium.settings import About


class AutoSettings(NamedTuple):
    initial: Annotated[float, About("The league's mean rating, at which its first players start")] = 1500.0


MODEL = Model(
    name="auto",
    purpose="The best forecasts, for any game. It learns luck, drift, margins and seats from your results.",
    settings=AutoSettings(),
    player_fields=skill.PLAYER_FIELDS,
    league_fields=(*traits.LEAGUE_FIELDS, *skill.LEAGUE_FIELDS, *evidence.LEAGUE_FIELDS),
    begin=skill.begin,
    prepare=evidence.prepare,
    age=skill.age,
    compare=evidence.compare,
    update=evidence.update,
    refit=Refit(growing_counts(first=12, ratio=fit.growth_between_refits), fit.refit),
    shows=("deviation",),
    age_column="drift",
    recalibrates=True,
    marks_players=True,
    decimals=0,
    learnt=report.learnt,
    remarks=report.remarks,
)
