"""Writes claims.csv: made-up insurance claims, as untidy as an export from a real system, of which few are fraud."""

import numpy as np
import pandas as pd

LOSSES = ["Window broken", "Phone stolen", "Water damage", "Laptop lost", "Bike stolen", "Camera dropped"]
PLACES = ["at home", "on holiday", "at work", "in the car", "at the station"]
REMARKS = ["receipt attached", "photos follow", "police were called", "see my letter", "please hurry", "no receipt"]


def made_up_claims(count: int = 8_000, seed: int = 0) -> pd.DataFrame:
    """Fraud is likelier for large amounts, at some shops, without a receipt, and on the web with a new policy."""
    random = np.random.default_rng(seed)
    amount, shop = random.lognormal(6.5, 1, count), random.integers(40, size=count)
    age, policy_months = random.integers(18, 80, count), random.integers(60, size=count)
    channel = random.choice(["web", "phone", "agent"], count, p=[0.5, 0.3, 0.2])
    loss, place, remark = (random.choice(words, count) for words in (LOSSES, PLACES, REMARKS))
    days = pd.to_timedelta(random.integers(730, size=count), "D")
    log_odds = (
        -6
        + 1.2 * np.log(amount / 650)
        + random.normal(size=40)[shop]
        + 2 * (remark == "no receipt")
        + 3 * ((channel == "web") & (policy_months < 12))
    )
    return pd.DataFrame(
        {
            "claim_id": [f"C-{number:05}" for number in range(count)],
            "filed": (pd.Timestamp("2023-01-01") + days).strftime("%d/%m/%Y"),
            "amount": [f"${each:,.2f}" for each in amount],
            "shop_code": 4_000 + shop,
            "channel": np.where(random.random(count) < 0.1, np.char.upper(channel), channel),
            "age": pd.Series(age, dtype="Int64").mask(random.random(count) < 0.1),
            "policy_months": policy_months,
            "note": loss + " " + place + " " + random.integers(2, 60, count).astype(str) + " days ago, " + remark,
            "fraud": np.where(random.logistic(size=count) < log_odds, "yes", "no"),
        }
    )


if __name__ == "__main__":
    made_up_claims().to_csv("claims.csv", index=False)
