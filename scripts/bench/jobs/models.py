"""scikit-learn's side of models.ts."""

from collections.abc import Callable

import numpy as np
from sklearn import (
    cluster,
    decomposition,
    discriminant_analysis,
    ensemble,
    linear_model,
    metrics,
    mixture,
    model_selection,
    naive_bayes,
    neighbors,
    neural_network,
    pipeline,
    preprocessing,
    svm,
    tree,
)

Data = tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]


def classes(size: list[int]) -> Data:
    n, d = size
    np.random.seed(0)
    y = np.arange(n + n // 4) % 3
    mixing = np.random.randn(d, d) / np.arange(1, d + 1).reshape(-1, 1) ** 0.5
    X = (np.random.randn(len(y), d) + np.random.randn(3, d)[y] * 0.7) @ (mixing * 0.5)
    return X[:n], y[:n], X[n:], y[n:]


def quantities(size: list[int]) -> Data:
    X, _, rows, _ = classes(size)
    y, answers = (A[:, 0] - np.sin(A[:, 1]) + np.random.randn(len(A)) * 0.3 for A in (X, rows))
    return X, y, rows, answers


def pixels(size: list[int]) -> Data:
    X, y, rows, answers = classes(size)
    cutoff = 0.85 * X.std()
    return (X - cutoff).clip(0), y, (rows - cutoff).clip(0), answers


def words(size: list[int]) -> Data:
    n, d = size
    np.random.seed(0)
    y = np.arange(n + n // 4) % 3
    X = np.zeros((len(y), d))
    for _ in range(40):
        rank = (np.random.rand(len(y)) ** 3 * d).astype(int)
        X[np.arange(len(y)), (rank + y * 5) % d] += 1
    return X[:n], y[:n], X[n:], y[n:]


def predicting(make: Callable, data_of: Callable = classes) -> Callable:
    score = metrics.r2_score if data_of is quantities else metrics.accuracy_score

    def prepare(size: list[int]) -> Callable:
        X, y, rows, answers = data_of(size)

        def call() -> Callable:
            predicted = make().fit(X, y).predict(rows)
            return lambda: score(answers, predicted)

        return call

    return prepare


def learning(work: Callable) -> Callable:
    def prepare(size: list[int]) -> Callable:
        X, y, _, _ = classes(size)
        return lambda: work(X, y)

    return prepare


def transforming(make: Callable) -> Callable:
    def work(X: np.ndarray, _: np.ndarray) -> Callable:
        result = make().fit_transform(X)
        return lambda: (result**2).mean()

    return learning(work)


LinearRegression = predicting(linear_model.LinearRegression, quantities)
Ridge = predicting(linear_model.Ridge, quantities)
Lasso = predicting(lambda: linear_model.Lasso(0.01), quantities)
LogisticRegression = predicting(linear_model.LogisticRegression)
KNeighborsClassifier = predicting(neighbors.KNeighborsClassifier)
pixelNeighbors = predicting(neighbors.KNeighborsClassifier, pixels)
wordNeighbors = predicting(neighbors.KNeighborsClassifier, words)
KNeighborsRegressor = predicting(neighbors.KNeighborsRegressor, quantities)
SVC = predicting(svm.SVC)
LinearDiscriminantAnalysis = predicting(discriminant_analysis.LinearDiscriminantAnalysis)
QuadraticDiscriminantAnalysis = predicting(
    lambda: discriminant_analysis.QuadraticDiscriminantAnalysis(tol=0)
)
GaussianNB = predicting(naive_bayes.GaussianNB)
DecisionTree = predicting(tree.DecisionTreeClassifier)
RandomForestRegressor = predicting(lambda: ensemble.RandomForestRegressor(20, n_jobs=2), quantities)
PCA = transforming(lambda: decomposition.PCA(30))


@learning
def KMeans(X: np.ndarray, _: np.ndarray) -> Callable:
    inertia = cluster.KMeans(init=X[:8]).fit(X).inertia_
    return lambda: inertia / len(X)


@learning
def seededKMeans(X: np.ndarray, _: np.ndarray) -> Callable:
    inertia = cluster.KMeans(20, n_init=3, random_state=0).fit(X).inertia_
    return lambda: inertia / len(X)


@learning
def GaussianMixture(X: np.ndarray, _: np.ndarray) -> Callable:
    model = mixture.GaussianMixture(3, random_state=0).fit(X)
    return lambda: model.score(X)


@learning
def gridSearch(X: np.ndarray, y: np.ndarray) -> Callable:
    model = pipeline.make_pipeline(preprocessing.StandardScaler(), neighbors.KNeighborsClassifier())
    grid = {"kneighborsclassifier__n_neighbors": [1, 5, 25]}
    search = model_selection.GridSearchCV(model, grid).fit(X, y)
    return lambda: search.best_score_


LinearSVC = predicting(svm.LinearSVC)
ElasticNet = predicting(lambda: linear_model.ElasticNet(0.01), quantities)

EPOCHS = {"max_iter": 20, "n_iter_no_change": 20, "random_state": 0}
MLPClassifier = wideMLP = predicting(lambda: neural_network.MLPClassifier(**EPOCHS))
MLPRegressor = predicting(lambda: neural_network.MLPRegressor(**EPOCHS), quantities)


@learning
def PoissonRegressor(X: np.ndarray, _: np.ndarray) -> Callable:
    events = np.floor(np.exp(X[:, 0] * 0.3) * 3)
    model = linear_model.PoissonRegressor(alpha=0.01, solver="newton-cholesky").fit(X, events)
    return lambda: model.score(X, events)


def NearestNeighbors(size: list[int]) -> Callable:
    X, _, rows, _ = classes(size)
    return lambda: neighbors.NearestNeighbors().fit(X).kneighbors(rows)[0].mean
