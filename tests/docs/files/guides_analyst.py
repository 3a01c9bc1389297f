"""Made-up doubles as a warehouse exports them: a past, a day to forecast, and that day's results."""

import numpy as np
import pandas as pd


def make_files():
    random, matches = np.random.default_rng(0), 2000
    skill = random.normal(size=100)
    who = np.array([random.permutation(100)[:4] for _ in range(matches)])
    won = skill[who] @ [1, 1, -1, -1] + random.normal(0, 2, matches) > 0
    games = pd.DataFrame(
        {
            "game_ref": np.arange(matches).repeat(4) + 9000,
            "started": pd.date_range("2026-01-01", periods=matches, freq="2h", tz="Europe/Berlin").repeat(4),
            "account": who.ravel() + 100,
            "faction": pd.Categorical(["sun", "sun", "moon", "moon"] * matches),
            "victory": np.column_stack([won, won, ~won, ~won]).ravel(),
        }
    )
    games.iloc[:-32].sample(frac=1, random_state=0).reset_index(drop=True).to_parquet("games.parquet")
    games.iloc[-32:].drop(columns="victory").to_parquet("fixtures.parquet")
    games.iloc[-32:].to_parquet("today.parquet")
