"""scikit-learn's and NumPy's side of courses.ts."""

from collections.abc import Callable

import numpy as np
from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier
from sklearn.linear_model import lasso_path
from sklearn.tree import DecisionTreeClassifier

Contestant = Callable[[], Callable[[], float]]


def load(data: dict, dtype: type, order: str) -> tuple[np.ndarray, np.ndarray]:
    """In the type and order that the peer works in, so that it makes no copy while it is timed."""
    X = np.empty((data["rows"], data["cols"]), dtype, order)
    with open(data["X"], "rb") as file:
        for start in range(0, len(X), 100):
            X[start : start + 100] = np.fromfile(file, count=100 * data["cols"]).reshape(
                -1, data["cols"]
            )
    return X, np.fromfile(data["y"])


def trees(job: dict) -> Contestant:
    X, y = load(job["data"], np.float32, "C")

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


def lasso(job: dict) -> Contestant:
    X, y = load(job["data"], np.float64, "F")
    lambdas = np.array(job["lambdas"])

    def call() -> Callable[[], float]:
        W = lasso_path(X, y, alphas=lambdas / len(y), tol=job["tolerance"], copy_X=False)[1]
        return lambda: ((y[:, None] - X @ W) ** 2).sum() / 2 + lambdas @ np.abs(W).sum(axis=0)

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
