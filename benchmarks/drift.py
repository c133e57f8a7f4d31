"""How often `check_drift` raises a false alarm, and how often it names a planted change.

Each check has its own training rows and its own new rows. Real tables are split in two at random.
"""

import argparse
import warnings
from collections import Counter
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.dummy import DummyRegressor
from suites.real_tables import FILES

import safeds_lite as sl

# The quickest fit has the smallest profile. It reads nothing, so every column is compared.
QUICK = sl.SklearnRegressor(DummyRegressor())


def mixed(random, count, group_size=1):
    """With groups, all columns but `amount` are the same in all of a group's rows."""
    size = -(-count // group_size)
    frame = pd.DataFrame(
        {
            "age": np.where(random.random(size) < 0.1, np.nan, random.normal(40, 10, size).round()),
            "calls": random.poisson(0.7, size),
            "is_new": random.random(size) < 0.1,
            "channel": pd.array(["web", "phone", "shop", "fax"]).take(random.choice(4, size, p=[0.6, 0.3, 0.09, 0.01])),
            "shop": pd.array([f"s{at}" for at in range(90)]).take(random.integers(0, 90, size)),
            "town": pd.array([f"t{at}" for at in range(999)]).take(random.zipf(1.4, size) % 999),
            "group": np.arange(size),
        }
    )
    frame = frame.take(np.arange(count) // group_size).reset_index(drop=True)
    return frame.assign(amount=random.lognormal(6, 1, count), y=random.random(count))


def wide(random, count):
    return pd.DataFrame(random.exponential(size=(count, 300))).add_prefix("x").assign(y=random.random(count), group=0)


def some(random, values, share):
    return random.random(len(values)) < share


PLANTED = {
    "unit, times 100": ("amount", "A changed unit", lambda random, old: old * 100),
    "unit, times 2.54": ("age", "A changed unit", lambda random, old: old * 2.54),
    "new category in 10%": ("channel", "New values", lambda random, old: old.mask(some(random, old, 0.1), "app")),
    "gaps in 10%": ("amount", "More gaps", lambda random, old: old.mask(some(random, old, 0.1))),
    "rate from 10% to 30%": ("is_new", "A shifted rate", lambda random, old: some(random, old, 0.3)),
    "half a deviation up": ("age", "Higher values", lambda random, old: old + 5),
}


def changes(model, rows):
    found = model.check_drift(rows).to_pandas()
    return dict(found[found["has_drifted"]][["column", "change"]].to_numpy())


def made_up(title, make, old_count, new_count, check_count, model=QUICK, group_name=None):
    alarms, named = 0, Counter()
    for seed in range(check_count):
        random = np.random.default_rng(seed)
        roles = {"group_name": group_name} if group_name else {"extra_names": "group"}
        fitted = model.fit(sl.TabularDataset(make(random, old_count), "y", **roles))
        rows = make(random, new_count)
        alarms += bool(changes(fitted, rows))
        if "amount" in rows and new_count <= 10_000 and seed < 40:
            for key, (name, words, plant) in PLANTED.items():
                named[key] += words in changes(fitted, rows.assign(**{name: plant(random, rows[name])})).get(name, "")
    power = ", ".join(f"{key}: {count / min(check_count, 40):.0%}" for key, count in named.items())
    print(f"{title}, {old_count:,} then {new_count:,}: {alarms} of {check_count} false. {power}", flush=True)


def real(path, task, check_count):
    """The model is tuned on folds, so its scores are checked too. Each new number is 100 times as large."""
    frame, alarms, named = pd.read_csv(path), Counter(), []
    is_number = task.metric == "r2"
    model = sl.DecisionTreeRegressor().with_intervals() if is_number else sl.NaiveBayesClassifier().with_calibration()
    for seed in range(check_count):
        shuffled = frame.sample(frac=1, random_state=seed)
        old, new = shuffled[: len(frame) // 2], shuffled[len(frame) // 2 :]
        fitted = model.with_preprocessing(sl.AutoPreprocessor()).fit(sl.TabularDataset(old, task.target))
        alarms["all"] += bool(changes(fitted, new))
        alarms["100"] += sum(bool(changes(fitted, new[start : start + 100])) for start in range(0, 500, 100))
        numbers = new[:100].drop(columns=task.target).select_dtypes("number")
        found = changes(fitted, new[:100].assign(**numbers * 100))
        named += [(name in found, "unit" in found.get(name, "")) for name in numbers]
    power = "times 100: {:.0%} found, {:.0%} as a unit".format(*np.mean(named, axis=0)) if named else ""
    false = f"{alarms['100']} of {5 * check_count} false at 100 rows, {alarms['all']} of {check_count} at {len(new):,}"
    print(f"{path.stem}: {false}. {power}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--folder", type=Path, help="with the CSV files of suites/real_tables.py, in place of made-up rows"
    )
    parser.add_argument("--checks", type=int, default=200)
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    if options.folder:
        for name, task in FILES.items():
            real(options.folder / f"{name}.csv", task, options.checks)
    else:
        for old, new in [(30, 100), (1_000, 5), (1_000, 100), (1_000, 10_000), (100_000, 100), (100_000, 10_000)]:
            made_up("mixed", mixed, old, new, options.checks)
        for old in (30, 1_000, 100_000):
            made_up("mixed", mixed, old, 1_000_000, options.checks // 5)
        for old, new in [(100, 100), (1_000, 10_000)]:
            made_up("300 columns", wide, old, new, options.checks // 5)
        for old, new in [(200, 100), (4_000, 100), (4_000, 10_000)]:
            made_up("groups of 20", partial(mixed, group_size=20), old, new, options.checks, group_name="group")
