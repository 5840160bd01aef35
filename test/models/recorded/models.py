"""The recorded cases of the models. See record.py."""

import json

import numpy as np
import statsmodels.api as sm
from sklearn import (
    cluster,
    decomposition,
    dummy,
    linear_model,
    mixture,
    naive_bayes,
    neighbors,
    neural_network,
    svm,
    tree,
)
from sklearn import discriminant_analysis as discriminant

rng = np.random.default_rng(1)
X = (rng.normal(size=(60, 4)) * [1, 10, 0.5, 2] + [0, 50, 0, -3]).round(2)
rows = X[:5] + 0.123
y = (X @ [3, 0.2, 0, -1] + rng.normal(size=60) * 2).round(2)
two = (y + rng.normal(size=60) * 3 > 14).astype(int)
three = np.array(["low", "mid", "top"])[np.digitize(y + rng.normal(size=60) * 3, [10, 15])]
Y = np.c_[y, X[:, 2] + rng.normal(size=60)].round(2)
counts = rng.poisson(np.exp(y / 8))
w = rng.uniform(0, 3, size=60).round(2) * (np.arange(60) % 9 > 0)
Z = ((X - X.mean(0)) / X.std(0)).round(2)
DATA = dict(X=X, rows=rows, y=y, two=two, three=three, Y=Y, counts=counts, w=w, Z=Z)
WEIGHTED = ", { sampleWeight: w }"

MEMBERS = {
    "predict": "predict",
    "predictProbabilities": "predict_proba",
    "decisionFunction": "decision_function",
    "transform": "transform",
    "logDensity": "score_samples",
    "bic": "bic",
}
BOTH = "predict predictProbabilities"


def outputs(peer, methods: str, at=rows, name="rows") -> dict:
    return {f"{ours}({name})": getattr(peer, MEMBERS[ours])(at) for ours in methods.split()}


def plane(peer) -> dict:
    return {"weights": np.squeeze(peer.coef_), "intercept": np.squeeze(peer.intercept_)}


def js(options: dict) -> str:
    return json.dumps(options, default=lambda value: value.tolist())


def regressors(use, case) -> None:
    """Linear regressors:"""
    wide = rng.normal(size=(12, 260)).round(1)
    use(**DATA, wide=wide)
    exact = dict(tol=1e-14, max_iter=10**6)
    for model, peer, tolerance in [
        ("LinearRegression()", linear_model.LinearRegression(), 1e-11),
        ("Ridge()", linear_model.Ridge(), 1e-11),
        ("Lasso()", linear_model.Lasso(**exact), 1e-4),
        ("Lasso({ alpha: 0.1 })", linear_model.Lasso(0.1, **exact), 1e-3),
        ("ElasticNet()", linear_model.ElasticNet(**exact), 1e-3),
        ("ElasticNet({ alpha: 0.2, l1Ratio: 0 })", linear_model.ElasticNet(0.2, l1_ratio=0), 1e-3),
    ]:
        for name, weights in [("y", None), ("y", w), ("Y", None), ("Y", w)]:
            peer.fit(X, DATA[name], sample_weight=weights)
            answer = plane(peer) | outputs(peer, "predict")
            answer[f"score(X, {name})"] = peer.score(X, DATA[name])
            case(f"new {model}.fit(X, {name}{WEIGHTED * (weights is w)})", answer, tolerance)
    peer = linear_model.LinearRegression().fit(X[:3], y[:3])
    case("new LinearRegression().fit(X.slice(0, 3), y.slice(0, 3))", plane(peer), 1e-11)
    peer = linear_model.ElasticNet(0.02, l1_ratio=0.1, **exact).fit(wide, y[:12])
    options = "{ alpha: 0.02, l1Ratio: 0.1, tolerance: 1e-12 }"
    case(f"new ElasticNet({options}).fit(wide, y.slice(0, 12))", plane(peer), 1e-4)
    for alpha, weights in [(1, None), (0.1, w)]:
        peer = linear_model.PoissonRegressor(alpha=alpha, solver="newton-cholesky", tol=1e-12)
        peer.fit(X, counts, sample_weight=weights)
        answer = plane(peer) | outputs(peer, "predict") | {"score(X, counts)": peer.score(X, counts)}
        code = f"new PoissonRegressor({{ alpha: {alpha} }}).fit(X, counts{WEIGHTED * (weights is w)})"
        case(code, answer, 1e-4)


def classifiers(use, case) -> None:
    """Linear classifiers:"""
    use(**DATA)
    for name, options, theirs, weights in [
        ("two", {}, {}, None),
        ("three", {}, {}, None),
        ("two", {"lambda": 0}, {"C": np.inf}, None),
        ("three", {"lambda": 5, "intercept": False}, {"C": 0.1, "fit_intercept": False}, None),
        ("two", {"lambda": 0}, {"C": np.inf}, w),
        ("two", {"classWeight": {1: 5}}, {"class_weight": {1: 5}}, None),
        ("three", {"classWeight": "balanced"}, {"class_weight": "balanced"}, w),
    ]:
        peer = linear_model.LogisticRegression(solver="newton-cholesky", tol=1e-12, **theirs)
        peer.fit(X, DATA[name], sample_weight=weights)
        code = f"new LogisticRegression({js(options)}).fit(X, {name}{WEIGHTED * (weights is w)})"
        case(code, plane(peer) | outputs(peer, BOTH), 3e-4)
    for features, name, options, theirs, weights in [
        ("X", "two", {}, {}, None),
        ("X", "three", {"C": 0.1}, {"C": 0.1}, w),
        ("Z", "two", {"classWeight": "balanced"}, {"class_weight": "balanced"}, None),
        ("Z", "two", {"intercept": False}, {"fit_intercept": False}, None),
        ("Z", "two", {"loss": "hinge"}, {"loss": "hinge"}, w),
        ("Z", "three", {"loss": "hinge", "C": 0.5}, {"loss": "hinge", "C": 0.5}, None),
    ]:
        at = DATA[features]
        # With the hinge loss, liblinear can stop short by chance, so the median of some runs is kept.
        peers = [svm.LinearSVC(tol=1e-12, max_iter=10**5, random_state=k, **theirs) for k in range(30)]
        fits = [peer.fit(at, DATA[name], sample_weight=weights) for peer in peers]
        peer = sorted(fits, key=lambda fit: fit.coef_.sum())[len(fits) // 2]
        code = f"new LinearSVC({js(options)}).fit({features}, {name}{WEIGHTED * (weights is w)})"
        answer = outputs(peer, "predict decisionFunction", at[:5], f"{features}.slice(0, 5)")
        case(code, plane(peer) | answer, 1e-3)
    peer = svm.SVC(tol=1e-9, class_weight={0: 3}).fit(Z, two, sample_weight=w + 0.5)
    code = "new SVC({ tolerance: 1e-9, classWeight: { 0: 3 } })"
    answer = outputs(peer, "decisionFunction", Z, "Z")
    case(f"{code}.fit(Z, two, {{ sampleWeight: np.add(w, 0.5) }})", answer, 1e-4)


def summaries(use, case) -> None:
    """Summaries, as in statsmodels:"""
    ones = sm.add_constant(X)
    use(**DATA, ones=ones)

    def table(fit, level=0.95) -> dict:
        lower, upper = fit.conf_int(1 - level).T
        columns = {
            "c.estimate": fit.params,
            "c.standardError": fit.bse,
            "c.statistic": fit.tvalues,
            "Math.log(c.pValue)": np.log(fit.pvalues),
            "c.lower": lower,
            "c.upper": upper,
        }
        answer = {f"coefficients.map((c) => {name})": values for name, values in columns.items()}
        answer |= {"covariance": fit.cov_params(), "degreesOfFreedom": fit.df_resid}
        return answer | {"logLikelihood": fit.llf, "aic": fit.aic}

    for code, fit in [
        ("LinearRegression().fit(X, y)", sm.OLS(y, ones).fit()),
        ("LinearRegression({ intercept: false }).fit(ones, y)", sm.OLS(y, ones).fit()),
        ("LinearRegression({ intercept: false }).fit(X, y)", sm.OLS(y, X).fit()),
        (f"LinearRegression().fit(X, y{WEIGHTED})", sm.WLS(y[w > 0], ones[w > 0], w[w > 0]).fit()),
    ]:
        measures = {
            "bic": fit.bic,
            "rSquared": fit.rsquared,
            "adjustedRSquared": fit.rsquared_adj,
            "residualStandardError": np.sqrt(fit.scale),
            "fStatistic": fit.fvalue,
            f"fPValue / {fit.f_pvalue}": 1,
        }
        case(f"new {code}.summary({{ level: 0.9 }})", table(fit, 0.9) | measures, 1e-8)
    for model, name, family in [
        ("LogisticRegression", "two", sm.families.Binomial()),
        ("PoissonRegressor", "counts", sm.families.Poisson()),
    ]:
        fit = sm.GLM(DATA[name], ones, family).fit(tol=1e-13)
        answer = table(fit) | {"deviance": fit.deviance, "nullDeviance": fit.null_deviance}
        case(f"new {model}({{ lambda: 0 }}).fit(X, {name}).summary()", answer, 1e-6)
        case(f"new {model}({{ lambda: 0, intercept: false }}).fit(ones, {name}).summary()", answer, 1e-6)


def trees(use, case) -> None:
    """Trees:"""
    use(**DATA)
    for options, theirs, weights in [
        ({"maxDepth": 2}, {"max_depth": 2}, None),
        ({"minSamplesLeaf": 5}, {"min_samples_leaf": 5}, None),
        ({"minSamplesSplit": 20}, {"min_samples_split": 20}, None),
        ({"minSamplesLeaf": 5}, {"min_samples_leaf": 5}, w),
    ]:
        peer = tree.DecisionTreeRegressor(**theirs).fit(X, y, sample_weight=weights)
        answer = outputs(peer, "predict") | {"featureImportances()": peer.feature_importances_}
        case(f"new DecisionTreeRegressor({js(options)}).fit(X, y{WEIGHTED * (weights is w)})", answer)
    for options, theirs, weights in [
        ({"minSamplesSplit": 25}, {"min_samples_split": 25}, None),
        ({"maxDepth": 2}, {"max_depth": 2}, w),
        ({"maxDepth": 2, "criterion": "entropy"}, {"max_depth": 2, "criterion": "entropy"}, w),
        ({"maxDepth": 2, "classWeight": "balanced"}, {"max_depth": 2, "class_weight": "balanced"}, None),
    ]:
        peer = tree.DecisionTreeClassifier(**theirs).fit(X, three, sample_weight=weights)
        answer = outputs(peer, BOTH) | {"featureImportances()": peer.feature_importances_}
        case(f"new DecisionTree({js(options)}).fit(X, three{WEIGHTED * (weights is w)})", answer)


def networks(use, case) -> None:
    """Neural networks:"""
    use(**DATA)
    names = {"hiddenLayers": "hidden_layer_sizes", "batchSize": "batch_size", "seed": "random_state"}
    names |= {"learningRate": "learning_rate_init", "maxIterations": "max_iter", "tolerance": "tol"}
    names |= {"earlyStopping": "early_stopping", "validationFraction": "validation_fraction"}
    for model, name, options in [
        ("MLPClassifier", "three", {"maxIterations": 20}),
        ("MLPClassifier", "two", {"hiddenLayers": [6, 5], "activation": "tanh", "batchSize": 16}),
        ("MLPClassifier", "two", {"hiddenLayers": [6], "activation": "logistic", "solver": "sgd"}),
        ("MLPClassifier", "three", {"hiddenLayers": [9], "learningRate": 0.05, "tolerance": 0.02}),
        ("MLPClassifier", "three", {"hiddenLayers": [9], "earlyStopping": True, "validationFraction": 0.3}),
        ("MLPRegressor", "y", {"hiddenLayers": [7], "alpha": 2, "batchSize": 25}),
        ("MLPRegressor", "Y", {"hiddenLayers": [3], "activation": "identity", "shuffle": False}),
    ]:
        options = {"maxIterations": 40, "seed": 3} | options
        theirs = {names.get(key, key): value for key, value in options.items()}
        peer = getattr(neural_network, model)(**theirs).fit(Z, DATA[name])
        answer = outputs(peer, BOTH if model == "MLPClassifier" else "predict", Z[:5], "Z.slice(0, 5)")
        answer |= {"weights.at(-1)": peer.coefs_[-1], "intercepts.at(-1)": peer.intercepts_[-1]}
        answer["converged"] = peer.n_iter_ < options["maxIterations"]
        # scikit-learn reports the mean over the targets, although it descends on their sum.
        if name != "Y":
            answer["lossCurve"] = peer.loss_curve_
        case(f"new {model}({js(options)}).fit(Z, {name})", answer, 1e-4)
    options = {"hiddenLayers": [], "solver": "lbfgs", "alpha": 1, "tolerance": 1e-8}
    peer = linear_model.LogisticRegression(tol=1e-10).fit(Z, three)
    case(f"new MLPClassifier({js(options)}).fit(Z, three)", outputs(peer, BOTH, Z, "Z"), 1e-5)


def metrics(use, case) -> None:
    """Neighbours:"""
    A = rng.normal(size=(70, 12)).round(4)
    use(**DATA, A=A)
    for options in [{}, {"p": 1}, {"p": 3}, {"metric": "chebyshev"}, {"metric": "cosine"}]:
        for cols in [3, 12]:
            peer = neighbors.NearestNeighbors(n_neighbors=3, **options).fit(A[:, :cols])
            fit = f"new NearestNeighbors({js(options)}).fit(np.array(A).at(':', ':{cols}'))"
            distances, indices = peer.kneighbors(A[:4, -cols:] + 0.1)
            call = f"nearest(np.array(A).at(':4', '-{cols}:').add(0.1), {{ neighbors: 3 }})"
            case(f"{fit}.{call}", {"indices": indices, "distances": distances})
    peer = neighbors.NearestNeighbors(n_neighbors=2).fit(X)
    distances, indices = peer.kneighbors()
    answer = {"nearest().indices": indices, "nearest().distances": distances}
    answer["transform(rows)"] = peer.kneighbors_graph(rows)
    case("new NearestNeighbors({ neighbors: 2 }).fit(X)", answer)
    peer = neighbors.NearestNeighbors(metric="hamming").fit(A > 0)
    code = "new NearestNeighbors({ metric: 'hamming' }).fit(np.array(A).gt(0)).nearest().distances"
    case(code, peer.kneighbors()[0])
    peer = neighbors.KNeighborsRegressor(metric="manhattan", weights="distance").fit(X, Y)
    code = "new KNeighborsRegressor({ metric: 'manhattan', weights: 'distance' }).fit(X, Y)"
    case(code, outputs(peer, "predict"))


random = np.random.RandomState(0)


def blobs(count: int, cols: int, classes: int) -> dict:
    y = np.minimum(np.arange(count + 6) % (classes + 1), classes - 1)
    X = random.randn(count + 6, cols) @ (np.eye(cols) + random.randn(cols, cols) / cols)
    X = (X + 1.5 * random.randn(classes, cols)[y] + 4).round(3)
    return {"X": X[:count], "y": y[:count], "rows": X[count:]}


def others(use, case) -> None:
    """Other models:"""
    data = {"three": blobs(80, 3, 3), "two": blobs(70, 2, 2), "wide": blobs(16, 45, 2)}
    data["counts"] = {key: np.abs(value).round() for key, value in data["three"].items()}
    data["quantity"] = {**data["three"], "y": random.randn(80).round(3)}
    data["dependent"] = {
        key: value if key == "y" else np.c_[value, value[:, 0] - value[:, 1], np.full(len(value), 0.5)]
        for key, value in data["three"].items()
    }
    start = data["three"]["X"][:3]
    far = np.r_[start[:2], [[50, 50, 50]]]

    use(**data)

    def fit(name, options, peer, table, methods, tolerance=1e-9, **properties) -> None:
        X, y, rows = data[table].values()
        answer = outputs(peer.fit(X, y), methods, rows, f"{table}.rows")
        answer |= {key: read(peer) for key, read in properties.items()}
        case(f"new {name}({js(options)}).fit({table}.X, {table}.y)", answer, tolerance)

    for table in ["three", "two", "wide"]:
        fit("KNeighborsClassifier", {}, neighbors.KNeighborsClassifier(), table, BOTH)
        fit("GaussianNB", {}, naive_bayes.GaussianNB(), table, BOTH, variances=lambda m: m.var_)
        fit("LinearDiscriminantAnalysis", {}, discriminant.LinearDiscriminantAnalysis(), table, BOTH)
        for options in [{}, {"kernel": "linear", "C": 0.5}, {"kernel": "poly", "degree": 2, "coef0": 1}]:
            methods = "predict" if table == "three" else "predict decisionFunction"
            # The peer keeps its kernel in float32.
            peer = svm.SVC(tol=1e-9, **options)
            options = {**options, "tolerance": 1e-9}
            fit("SVC", options, peer, table, methods, 1e-3, support=lambda m: np.sort(m.support_))
        fit(
            "PCA",
            {"components": 2},
            decomposition.PCA(2),
            table,
            "transform",
            components=lambda m: m.components_,
            explainedVariance=lambda m: m.explained_variance_,
            explainedVarianceRatio=lambda m: m.explained_variance_ratio_,
        )

    line = {"weights": lambda m: m.coef_[0], "intercept": lambda m: m.intercept_[0]}
    linear = {"kernel": "linear", "tolerance": 1e-9}
    fit("SVC", linear, svm.SVC(kernel="linear", tol=1e-9), "two", "predict", 3e-3, **line)
    fit("SVC", {"gamma": 2, "C": 10}, svm.SVC(gamma=2, C=10), "two", "decisionFunction", 3e-3)
    sigmoid = {"kernel": "sigmoid", "gamma": 0.01}
    fit("SVC", sigmoid, svm.SVC(**sigmoid), "two", "decisionFunction", 3e-3)
    lda = discriminant.LinearDiscriminantAnalysis
    fit("LinearDiscriminantAnalysis", {"priors": [0.9, 0.1]}, lda(priors=[0.9, 0.1]), "two", BOTH, **line)
    fit("LinearDiscriminantAnalysis", {}, lda(), "dependent", BOTH)
    qda = discriminant.QuadraticDiscriminantAnalysis
    fit("QuadraticDiscriminantAnalysis", {}, qda(), "three", BOTH)
    fit("QuadraticDiscriminantAnalysis", {"regularization": 0.1}, qda(reg_param=0.1), "dependent", BOTH)
    fit("GaussianNB", {}, naive_bayes.GaussianNB(), "dependent", BOTH, 1e-6)
    fit(
        "MultinomialNB",
        {"alpha": 0.5},
        naive_bayes.MultinomialNB(alpha=0.5),
        "counts",
        BOTH,
        logProbabilities=lambda m: m.feature_log_prob_,
    )
    for weights in ["uniform", "distance"]:
        options = {"neighbors": 4, "weights": weights}
        fit("KNeighborsClassifier", options, neighbors.KNeighborsClassifier(4, weights=weights), "three", BOTH)
        fit("KNeighborsRegressor", options, neighbors.KNeighborsRegressor(4, weights=weights), "quantity", "predict")
    fit("DummyClassifier", {}, dummy.DummyClassifier(), "three", BOTH)
    fit("DummyClassifier", {"strategy": "mostFrequent"}, dummy.DummyClassifier(strategy="most_frequent"), "three", BOTH)
    fit("DummyRegressor", {}, dummy.DummyRegressor(), "quantity", "predict")
    fit("PCA", {"components": 0.8, "whiten": True}, decomposition.PCA(0.8, whiten=True), "wide", "transform")
    for init in [start, far]:
        fit(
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
    fit("KMeans", {"clusters": 3, "restarts": 30}, best, "three", "", inertia=lambda m: m.inertia_)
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
        fit(
            "GaussianMixture",
            {"init": start, "covariance": covariance},
            peer,
            "three",
            f"{BOTH} logDensity bic",
            weights=lambda m: m.weights_,
            means=lambda m: m.means_,
            iterations=lambda m: m.n_iter_,
        )

    peer = lda().fit(data["three"]["X"], data["three"]["y"])
    # The sign of a direction is arbitrary.
    answer = {"scalings.map(Math.abs)": np.abs(peer.scalings_), "explainedVarianceRatio": peer.explained_variance_ratio_}
    case("new LinearDiscriminantAnalysis().fit(three.X, three.y)", answer)


GROUPS = [regressors, classifiers, summaries, trees, networks, metrics, others]
