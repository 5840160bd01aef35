"""scikit-learn's and NumPy's side of one job. job.ts describes the job and the result."""

import json
import resource
import sys
import time
from collections.abc import Callable

import numpy as np
import sklearn
from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier
from sklearn.linear_model import lasso_path
from sklearn.tree import DecisionTreeClassifier

Contestant = Callable[[], Callable[[], float]]
job = json.loads(sys.argv[1])


def load(dtype: type, order: str) -> tuple[np.ndarray, np.ndarray]:
    """In the type and order that the peer works in, so that it makes no copy while it is timed."""
    data = job["data"]
    X = np.empty((data["rows"], data["cols"]), dtype, order)
    with open(data["X"], "rb") as file:
        for start in range(0, len(X), 100):
            X[start : start + 100] = np.fromfile(file, count=100 * data["cols"]).reshape(
                -1, data["cols"]
            )
    return X, np.fromfile(data["y"])


def trees() -> Contestant:
    X, y = load(np.float32, "C")

    def make() -> RandomForestClassifier | AdaBoostClassifier:
        if job["kind"] == "forest":
            return RandomForestClassifier(
                job["trees"], max_features=job["features"], n_jobs=job["threads"], random_state=0
            )
        tree = DecisionTreeClassifier(max_depth=job["depth"], max_features=job["features"])
        return AdaBoostClassifier(tree, n_estimators=job["trees"], random_state=0)

    def call() -> Callable[[], float]:
        make().fit(X, y)
        test = np.arange(len(y)) % 3 == 0
        return lambda: make().fit(X[~test], y[~test]).score(X[test], y[test])

    return call


def lasso() -> Contestant:
    X, y = load(np.float64, "F")
    lambdas = np.array(job["lambdas"])

    def call() -> Callable[[], float]:
        W = lasso_path(X, y, alphas=lambdas / len(y), tol=job["tolerance"], copy_X=False)[1]
        return lambda: ((y[:, None] - X @ W) ** 2).sum() / 2 + lambdas @ np.abs(W).sum(axis=0)

    return call


def sweeps() -> Contestant:
    def call() -> Callable[[], float]:
        random = np.random.default_rng(1)
        ratios = []
        for n, d, s in job["sizes"]:
            gaussian = random.standard_normal((n, d))
            X = (
                np.linalg.qr(gaussian)[0]
                if job["tool"] == "NumPy QR"
                else np.linalg.svd(gaussian, full_matrices=False)[0]
            )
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


contestant = {"lasso": lasso, "sweeps": sweeps}.get(job["kind"], trees)()
seconds, peaks = [], []
for _ in range(job["repeats"] + 1):
    start = time.perf_counter()
    judge = contestant()
    seconds.append(time.perf_counter() - start)
    peaks.append(
        resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        * (1 if sys.platform == "darwin" else 1024)
    )
version = np.__version__ if job["kind"] == "sweeps" else sklearn.__version__
print(
    json.dumps(
        {"seconds": seconds, "peakBytes": peaks[0], "quality": float(judge()), "version": version}
    )
)
