"""scikit-learn's and NumPy's side of courses.ts."""

from collections.abc import Callable

import numpy as np
from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier
from sklearn.tree import DecisionTreeClassifier

Contestant = Callable[[], Callable[[], float]]


def load(data: dict) -> tuple[np.ndarray, np.ndarray]:
    """In the type that scikit-learn's trees work in, so that no copy is made while they are timed."""
    X = np.empty((data["rows"], data["cols"]), np.float32)
    with open(data["X"], "rb") as file:
        for start in range(0, len(X), 100):
            X[start : start + 100] = np.fromfile(file, count=100 * data["cols"]).reshape(
                -1, data["cols"]
            )
    return X, np.fromfile(data["y"])


def trees(job: dict) -> Contestant:
    X, y = load(job["data"])

    def make() -> RandomForestClassifier | AdaBoostClassifier:
        if "depth" not in job:
            return RandomForestClassifier(
                job["trees"], max_features=job["features"], n_jobs=2, random_state=0
            )
        tree = DecisionTreeClassifier(max_depth=job["depth"], max_features=job["features"])
        return AdaBoostClassifier(tree, n_estimators=job["trees"], random_state=0)

    def call() -> Callable[[], float]:
        make().fit(X, y)
        test = np.arange(len(y)) % 3 == 0
        return lambda: make().fit(X[~test], y[~test]).score(X[test], y[test])

    return call


def sweeps(job: dict) -> Contestant:
    def call() -> Callable[[], float]:
        random = np.random.default_rng(1)
        ratios = []
        for n, d, s in job["sizes"]:
            gaussian = random.standard_normal((n, d))
            X = np.linalg.qr(gaussian)[0]
            w = np.zeros(d)
            w[random.choice(d, s, replace=False)] = 10 * random.standard_normal(s)
            for _ in range(job["trials"]):
                fitted = X.T @ (X @ w + random.standard_normal(n))
                size = np.abs(fitted)
                estimates = [
                    fitted,
                    fitted * (size >= np.sort(size)[-s]),
                    fitted * (size >= 2 * np.sqrt(np.log(d))),
                ]
                ratios.append([((estimate - w) ** 2).sum() / d for estimate in estimates][0])
        return lambda: np.mean(ratios)

    return call
