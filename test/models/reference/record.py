"""Records scikit-learn's answers for reference.test.js: python record.py > answers.json"""

import json

import numpy as np
import sklearn
from sklearn import cluster, decomposition, dummy, mixture, naive_bayes, neighbors, svm
from sklearn import discriminant_analysis as discriminant

random = np.random.RandomState(0)


def blobs(rows: int, cols: int, classes: int) -> dict:
    y = np.minimum(np.arange(rows + 6) % (classes + 1), classes - 1)
    X = random.randn(rows + 6, cols) @ (np.eye(cols) + random.randn(cols, cols) / cols)
    X = (X + 1.5 * random.randn(classes, cols)[y] + 4).round(3)
    return {"X": X[:rows], "y": y[:rows], "rows": X[rows:]}


data = {"three": blobs(80, 3, 3), "two": blobs(70, 2, 2), "wide": blobs(16, 45, 2)}
data["counts"] = {key: np.abs(value).round() for key, value in data["three"].items()}
data["quantity"] = {**data["three"], "y": random.randn(80).round(3)}
data["dependent"] = {
    key: value if key == "y" else np.c_[value, value[:, 0] - value[:, 1], np.full(len(value), 0.5)]
    for key, value in data["three"].items()
}
start = data["three"]["X"][:3]
far = np.r_[start[:2], [[50, 50, 50]]]

METHODS = {
    "predict": "predict",
    "predictProbabilities": "predict_proba",
    "decisionFunction": "decision_function",
    "transform": "transform",
    "logDensity": "score_samples",
    "bic": "bic",
}
cases = []


def case(name, options, peer, table, methods, tolerance=1e-9, **properties) -> None:
    X, y, rows = data[table].values()
    peer.fit(X, y)
    answers = {method: getattr(peer, METHODS[method])(rows) for method in methods.split()}
    answers |= {key: read(peer) for key, read in properties.items()}
    cases.append(dict(name=name, options=options, data=table, tolerance=tolerance, answers=answers))


BOTH = "predict predictProbabilities"
for table in ["three", "two", "wide"]:
    case("KNeighborsClassifier", {}, neighbors.KNeighborsClassifier(), table, BOTH)
    case("GaussianNB", {}, naive_bayes.GaussianNB(), table, BOTH, variances=lambda m: m.var_)
    case("LinearDiscriminantAnalysis", {}, discriminant.LinearDiscriminantAnalysis(), table, BOTH)
    for options in [{}, {"kernel": "linear", "C": 0.5}, {"kernel": "poly", "degree": 2, "coef0": 1}]:
        methods = "predict" if table == "three" else "predict decisionFunction"
        # The peer keeps its kernel in float32.
        peer = svm.SVC(tol=1e-9, **options)
        options = {**options, "tolerance": 1e-9}
        case("SVC", options, peer, table, methods, 1e-3, support=lambda m: np.sort(m.support_))
    case(
        "PCA",
        {"components": 2},
        decomposition.PCA(2),
        table,
        "transform",
        components=lambda m: m.components_,
        explainedVariance=lambda m: m.explained_variance_,
        explainedVarianceRatio=lambda m: m.explained_variance_ratio_,
    )

plane = {"weights": lambda m: m.coef_[0], "intercept": lambda m: m.intercept_[0]}
linear = {"kernel": "linear", "tolerance": 1e-9}
case("SVC", linear, svm.SVC(kernel="linear", tol=1e-9), "two", "predict", 3e-3, **plane)
case("SVC", {"gamma": 2, "C": 10}, svm.SVC(gamma=2, C=10), "two", "decisionFunction", 3e-3)
sigmoid = {"kernel": "sigmoid", "gamma": 0.01}
case("SVC", sigmoid, svm.SVC(**sigmoid), "two", "decisionFunction", 3e-3)
lda = discriminant.LinearDiscriminantAnalysis
case("LinearDiscriminantAnalysis", {"priors": [0.9, 0.1]}, lda(priors=[0.9, 0.1]), "two", BOTH, **plane)
case("LinearDiscriminantAnalysis", {}, lda(), "dependent", BOTH)
qda = discriminant.QuadraticDiscriminantAnalysis
case("QuadraticDiscriminantAnalysis", {}, qda(), "three", BOTH)
case("QuadraticDiscriminantAnalysis", {"regularization": 0.1}, qda(reg_param=0.1), "dependent", BOTH)
case("GaussianNB", {}, naive_bayes.GaussianNB(), "dependent", BOTH, 1e-6)
case(
    "MultinomialNB",
    {"alpha": 0.5},
    naive_bayes.MultinomialNB(alpha=0.5),
    "counts",
    BOTH,
    logProbabilities=lambda m: m.feature_log_prob_,
)
for weights in ["uniform", "distance"]:
    options = {"neighbors": 4, "weights": weights}
    case("KNeighborsClassifier", options, neighbors.KNeighborsClassifier(4, weights=weights), "three", BOTH)
    case("KNeighborsRegressor", options, neighbors.KNeighborsRegressor(4, weights=weights), "quantity", "predict")
case("DummyClassifier", {}, dummy.DummyClassifier(), "three", BOTH)
case("DummyClassifier", {"strategy": "mostFrequent"}, dummy.DummyClassifier(strategy="most_frequent"), "three", BOTH)
case("DummyRegressor", {}, dummy.DummyRegressor(), "quantity", "predict")
case("PCA", {"components": 0.8, "whiten": True}, decomposition.PCA(0.8, whiten=True), "wide", "transform")
for init in [start, far]:
    case(
        "KMeans",
        {"init": init},
        cluster.KMeans(3, init=init),
        "three",
        "predict transform",
        centers=lambda m: m.cluster_centers_,
        labels=lambda m: m.labels_,
        inertia=lambda m: m.inertia_,
    )
best = cluster.KMeans(3, n_init=30, random_state=0)
case("KMeans", {"clusters": 3, "restarts": 30}, best, "three", "", inertia=lambda m: m.inertia_)
for covariance in ["full", "diag", "spherical"]:
    # The peer is started where we start: at the Gaussians of the k-means clusters.
    X = data["three"]["X"]
    labels = cluster.KMeans(3, init=start).fit(X).labels_
    parts = [mixture.GaussianMixture(covariance_type=covariance).fit(X[labels == k]) for k in range(3)]
    peer = mixture.GaussianMixture(
        3,
        covariance_type=covariance,
        weights_init=np.bincount(labels) / len(X),
        means_init=[part.means_[0] for part in parts],
        precisions_init=[part.precisions_[0] for part in parts],
    )
    case(
        "GaussianMixture",
        {"init": start, "covariance": covariance},
        peer,
        "three",
        f"{BOTH} logDensity bic",
        weights=lambda m: m.weights_,
        means=lambda m: m.means_,
        iterations=lambda m: m.n_iter_,
    )

recorded = {"version": sklearn.__version__, "data": data, "cases": cases}
print(json.dumps(recorded, default=lambda value: value.tolist(), separators=(",", ":")))
