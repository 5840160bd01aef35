"""pandas's side of frames.ts."""

from collections.abc import Callable

import numpy as np
import pandas as pd

CUSTOMERS = 10_000


def orders(n: int) -> pd.DataFrame:
    np.random.seed(0)
    return pd.DataFrame(
        {
            "customer": np.random.randint(0, CUSTOMERS, n),
            "town": [f"town {k}" for k in np.random.randint(0, 50, n)],
            "price": np.random.rand(n),
            "weight": np.random.randn(n),
        }
    )


def filter(n: int) -> Callable:
    frame = orders(n)

    def call() -> Callable:
        parts = [frame[(frame["price"] > k / 10) & (frame["weight"] < 1)] for k in range(10)]
        return lambda: parts[5]["weight"].mean()

    return call


def group(n: int) -> Callable:
    frame = orders(n)

    def call() -> Callable:
        means = [frame.groupby(key)["price"].mean() for key in ["town", "customer"]]
        return lambda: means[0].max() + means[1].max()

    return call


def sort(n: int) -> Callable:
    frame = orders(n)

    def call() -> Callable:
        ordered = frame.sort_values("price")
        return lambda: ordered["weight"].iloc[0]

    return call


def merge(n: int) -> Callable:
    frame = orders(n)
    ids = np.random.permutation(CUSTOMERS)
    customers = pd.DataFrame({"customer": ids, "age": np.random.rand(CUSTOMERS)})
    return lambda: frame.merge(customers, on="customer")["age"].mean
