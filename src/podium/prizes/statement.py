"""The statement that closes a contest: all that is needed to recompute its prizes from its races."""

import hashlib
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from typing import Annotated, Literal

import polars as pl
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from podium import settings as named
from podium.errors import InputError, ModelError, quoted
from podium.prizes.money import Pool
from podium.prizes.payout import Prizes
from podium.prizes.races import Races
from podium.prizes.registry import find_rule
from podium.prizes.rule import merit, printed
from podium.ratings.model import Model
from podium.ratings.registry import find_model

Id = Annotated[int, Field(ge=0, lt=2**31)]
# Text, as most JSON readers would round a long number
Number = Annotated[str, Field(pattern=r"^-?[0-9]{1,40}(\.[0-9]{1,40})?$")]


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Terms(_Frozen):
    """How races are rated, and ratings paid."""

    model: str
    model_settings: dict[str, int | float | str]
    rule: str
    rule_settings: dict[str, int | float | str]
    pool: Number
    hand_out_rest: bool

    @classmethod
    def of(cls, model: Model, prizes: Prizes) -> "Terms":
        """With every setting spelled out, so that a later change of a default changes nothing."""
        if model.period != "match":
            cause = f"The model {model.name} rates whole events, and a contest is a stream of races."
            raise ModelError(cause, "Choose one such as sme or batch.")
        return cls(
            model=model.name,
            model_settings=named.shown(model.settings),
            rule=prizes.rule.name,
            rule_settings=prizes.rule.shown,
            pool=prizes.pool.text(prizes.pool.units),
            hand_out_rest=prizes.hand_out_rest,
        )

    def in_words(self) -> str:
        model, rule = _with(self.model, self.model_settings), _with(self.rule, self.rule_settings)
        rest = ", with the rest handed out" if self.hand_out_rest else ""
        return f"Rated with {model}; a pool of {self.pool} is paid by the rule {rule}{rest}."

    def rating_model(self) -> Model:
        return find_model(self.model, self.model_settings)

    def prizes(self) -> Prizes:
        return Prizes(Pool.parse(self.pool), find_rule(self.rule, self.rule_settings), self.hand_out_rest)


def _with(name: str, settings: Mapping[str, object]) -> str:
    return f"{name} ({', '.join(f'{key} {value}' for key, value in settings.items())})" if settings else name


class Award(_Frozen):
    rank: Id
    entrant: Id
    player: str
    version: Id
    races: Id  # of that version
    rating: Number
    amount: Number


class Withdrawal(_Frozen):
    """A team whose races count for the others, and which is not paid."""

    entrant: Id
    player: str


class Reckoning(_Frozen):
    """What follows from the races and the terms."""

    races: Id
    digest: str  # of the races without the names, so that a name can be erased
    awards: list[Award]
    unallocated: Number

    def with_names(self, names: Mapping[int, str]) -> "Reckoning":
        awards = [award.model_copy(update={"player": names[award.entrant]}) for award in self.awards]
        return self.model_copy(update={"awards": awards})


class Statement(_Frozen):
    """A contest's terms and prizes, with a digest of the races that they follow from."""

    format: Literal[1] = 1
    contest: str
    revision: Id  # a contest that is opened and closed again has a further statement
    closed_at: datetime
    terms: Terms
    withdrawn: list[Withdrawal]
    outcome: Reckoning

    @classmethod
    def from_json(cls, text: bytes | str, source: str = "") -> "Statement":
        """Read a statement's file."""
        try:
            return cls.model_validate_json(text)
        except ValidationError as error:
            fault = error.errors()[0]
            where = f" at {quoted('.'.join(map(str, fault['loc'])))}" if fault["loc"] else ""
            cure = "Give the statement's JSON file as it was published, and then the results."
            raise InputError(f"This is no statement{where}: {fault['msg']}.", cure, source=source) from None

    def as_json(self) -> str:
        """The text of its file."""
        return self.model_dump_json(indent=1) + "\n"

    @property
    def checksum(self) -> str:
        """The SHA-256 of its file. It pins the names, terms and amounts, and through the digest the races."""
        return hashlib.sha256(self.as_json().encode()).hexdigest()

    @property
    def names(self) -> dict[int, str]:
        """By entrant."""
        teams: list[Award | Withdrawal] = [*self.outcome.awards, *self.withdrawn]
        return {team.entrant: team.player for team in teams}

    @property
    def unpaid(self) -> list[int]:
        """The entrants who are withdrawn."""
        return [team.entrant for team in self.withdrawn]

    @property
    def facts(self) -> list[str]:
        """What it takes as given, for its reader to hold against what the contest announced."""
        withdrawn = ", ".join(quoted(team.player) for team in self.withdrawn)
        return [
            self.terms.in_words(),
            *([f"Withdrawn, and so not paid: {withdrawn}."] if withdrawn else []),
            f"Races: {self.outcome.races:,}. Unallocated: {self.outcome.unallocated}.",
            f"Checksum: {self.checksum}",
        ]

    @property
    def table(self) -> pl.DataFrame:
        """The prizes, best first."""
        return award_table(self.outcome.awards, Pool.parse(self.terms.pool))


def award_table(awards: Sequence[Award], pool: Pool) -> pl.DataFrame:
    """With ratings and amounts as numbers."""
    rows = [(a.rank, a.player, a.version, a.races, float(a.rating)) for a in awards]
    schema = {"rank": int, "player": str, "version": int, "races": int, "rating": float}
    amount = pool.column("amount", [Pool.parse(award.amount).units for award in awards])
    return pl.DataFrame(rows, schema, orient="row").with_columns(amount)


def reckon(races: Races, terms: Terms, withdrawn: Collection[int]) -> Reckoning:
    """The awards have no names yet."""
    model, prizes = terms.rating_model(), terms.prizes()
    _, standing = races.rate(model, withdrawn)
    merits = [merit(rating) for rating in standing["rating"]]
    units = prizes.units(merits) if merits else []
    ranks = pl.Series(merits, dtype=pl.Int64).rank("min", descending=True)
    rows = standing.with_columns(rank=ranks, player=pl.lit("")).drop("number", *model.shows).to_dicts()
    awards = [
        Award.model_validate(row | {"rating": printed(row["rating"]), "amount": prizes.pool.text(amount)})
        for row, amount in zip(rows, units, strict=True)
    ]
    rest = prizes.pool.text(prizes.pool.units - sum(units))
    return Reckoning(races=len(races), digest=races.digest, awards=awards, unallocated=rest)


def draw_up(
    contest: str,
    races: Races,
    names: Mapping[int, str],
    terms: Terms,
    withdrawn: Collection[int],
    closed_at: datetime,
    revision: int = 1,
) -> Statement:
    outcome = reckon(races, terms, withdrawn).with_names(names)
    if not outcome.awards:
        raise InputError("Everyone who has raced is withdrawn.", "Keep at least one of them in the contest.")
    return Statement(
        contest=contest,
        revision=revision,
        closed_at=closed_at.replace(microsecond=0),
        terms=terms,
        withdrawn=[Withdrawal(entrant=entrant, player=names[entrant]) for entrant in sorted(withdrawn)],
        outcome=outcome,
    )
