"""Find a prize rule by name."""

from collections.abc import Mapping

from podium.errors import SettingError, choose_from, quoted
from podium.prizes.rule import Rule
from podium.prizes.rules import monaco, shares, winner

PRESCRIBED_MODEL = "sme"  # by the default rule, monaco
RULES = {rule.name: rule for rule in (monaco.RULE, shares.RULE, winner.RULE)}
RULE_SETTINGS = tuple(name for rule in RULES.values() for name in rule.settings._fields)


def find_rule(name: str | None, settings: Mapping[str, object] | None = None) -> Rule:
    """Without a name, the rule whose settings are given, or else monaco."""
    settings = settings or {}
    if name is None:
        owners = (rule for rule in RULES.values() if settings.keys() & rule.settings._fields)
        return next(owners, monaco.RULE).with_settings(settings)
    key = str(name).strip().lower()
    if key not in RULES:
        raise SettingError(f"There is no prize rule {quoted(name)}.", choose_from(key, RULES))
    return RULES[key].with_settings(settings)
