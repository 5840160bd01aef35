"""pandas's and NumPy's side of tables.ts."""

from collections.abc import Callable

import numpy as np
import pandas as pd


def csv(file: str) -> Callable:
    return lambda: pd.read_csv(file)["income"].mean


def dataset(file: str) -> Callable:
    def call() -> Callable:
        frame = pd.read_csv(file).drop(columns="label")
        gaps = frame.columns[frame.isna().any()]
        frame = frame.fillna(frame[gaps].median(numeric_only=True))
        X = pd.get_dummies(frame).to_numpy(dtype=float)
        return X.mean

    return call


def loadtxt(file: str) -> Callable:
    return lambda: np.loadtxt(file, delimiter=",", skiprows=1).mean
