"""The recorded cases of metrics, splits, searches and synthetic data. See record.py."""

import numpy as np
from models import DATA, X, Y, js, three, two, y
from sklearn import datasets, linear_model, metrics, neighbors
from sklearn import model_selection as selection


def scores(use, case) -> None:
    """Metrics:"""
    p2 = linear_model.LogisticRegression().fit(X[:, :2], two).predict_proba(X[:, :2])[:, 1].round(1)
    p3 = np.random.default_rng(2).dirichlet([1, 1, 1], size=60).round(3)
    p3[:, 2] = 1 - p3[:, 0] - p3[:, 1]
    guess2, guess3 = (p2 > 0.5).astype(int), np.roll(three, 1)
    guess, guesses = np.roll(y, 1) / 4 + y * 0.7, np.roll(Y, 1, axis=0)
    use(**DATA, p2=p2, p3=p3, guess2=guess2, guess3=guess3, guess=guess, guesses=guesses)
    for name, peer in [
        ("precision", metrics.precision_score),
        ("recall", metrics.recall_score),
        ("f1Score", metrics.f1_score),
    ]:
        case(f"{name}(np.array(two), np.array(guess2))", peer(two, guess2))
        for average in ["macro", "weighted", "micro"]:
            code = f"{name}(three, guess3, {{ average: '{average}' }})"
            case(code, peer(three, guess3, average=average))
    case("balancedAccuracy(three, guess3)", metrics.balanced_accuracy_score(three, guess3))
    order = ["top", "low", "mid"]
    counts = metrics.confusion_matrix(three, guess3, labels=order)
    case(f"confusionMatrix(three, guess3, {{ classes: {order} }})", {"counts": counts, "classes": order})
    case("classificationReport(three, guess3)", metrics.classification_report(three, guess3))
    names = ["did not survive", "survived"]
    report = metrics.classification_report(two, guess2, target_names=names, digits=3)
    case(f"classificationReport(two, guess2, {{ names: {names}, digits: 3 }})", report)
    points = np.c_[metrics.roc_curve(two, p2, drop_intermediate=False)[:2]]
    case("rocCurve(two, p2).map((p) => [p.falsePositiveRate, p.truePositiveRate])", points)
    precision, recall, thresholds = metrics.precision_recall_curve(two, p2)
    points = np.c_[thresholds, precision[:-1], recall[:-1]][::-1]
    case("precisionRecallCurve(two, p2).map(Object.values)", points)
    case("averagePrecision(two, p2)", metrics.average_precision_score(two, p2))
    for form in ["{}", "np.array({})"]:
        of_two, of_three = form.format("p2"), form.format("p3")
        case(f"rocAuc(two, {of_two})", metrics.roc_auc_score(two, p2))
        case(f"rocAuc(three, {of_three})", metrics.roc_auc_score(three, p3, multi_class="ovr"))
        case(f"logLoss(two, {of_two})", metrics.log_loss(two, p2))
        case(f"logLoss(three, {of_three})", metrics.log_loss(three, p3))
    for name, peer in [
        ("r2Score", metrics.r2_score),
        ("meanSquaredError", metrics.mean_squared_error),
        ("rootMeanSquaredError", metrics.root_mean_squared_error),
        ("meanAbsoluteError", metrics.mean_absolute_error),
    ]:
        case(f"{name}(np.array(y), guess)", peer(y, guess))
        case(f"{name}(np.array(Y), guesses)", peer(Y, guesses))


def splits(use, case) -> None:
    """Splits:"""
    use(**DATA)
    for options, theirs in [
        ("seed: 0", dict(random_state=0)),
        ("testSize: 0.6, seed: 123", dict(test_size=0.6, random_state=123)),
        ("trainSize: 0.33, seed: 1", dict(train_size=0.33, random_state=1)),
        ("testSize: 0.33, seed: 7, stratify: true", dict(test_size=0.33, random_state=7, stratify=three)),
        ("trainSize: 20, testSize: 11, seed: 7, stratify: three", dict(train_size=20, test_size=11, random_state=7, stratify=three)),
        ("testSize: 7, shuffle: false", dict(test_size=7, shuffle=False)),
        ("trainSize: 9, testSize: 7, shuffle: false", dict(train_size=9, test_size=7, shuffle=False)),
    ]:
        answer = selection.train_test_split(np.arange(60), **theirs)
        case(f"trainTestSplit(range(60), three, {{ {options} }}).slice(0, 2)", answer)
    np.random.seed(45)
    answer = [selection.train_test_split(np.arange(9)) for _ in range(2)] + [np.random.rand()]
    case("(np.random.seed(45), [trainTestSplit(range(9)), trainTestSplit(range(9)), np.random.rand()])", answer)
    fold_of_row = np.arange(60) % 4 - 1
    for splitter, peer in [
        ("KFold({ folds: 7 })", selection.KFold(7)),
        ("KFold({ folds: 7, shuffle: true, seed: 5 })", selection.KFold(7, shuffle=True, random_state=5)),
        ("StratifiedKFold({ folds: 7 })", selection.StratifiedKFold(7)),
        ("StratifiedKFold({ shuffle: true, seed: 5 })", selection.StratifiedKFold(shuffle=True, random_state=5)),
        ("ShuffleSplit({ folds: 3, seed: 5 })", selection.ShuffleSplit(3, random_state=5)),
        (f"PredefinedSplit({js({'testFold': fold_of_row})})", selection.PredefinedSplit(fold_of_row)),
    ]:
        case(f"new {splitter}.split(X, three)", list(peer.split(X, three)))
    case("new LeaveOneOut().split(rows)", list(selection.LeaveOneOut().split(X[:5])))


def searches(use, case) -> None:
    """Cross-validation:"""
    use(**DATA)
    knn, ridge = neighbors.KNeighborsClassifier(), linear_model.Ridge()
    in_order = "{ shuffle: false }"
    case(f"crossValScore(new KNeighborsClassifier(), X, three, {in_order})", selection.cross_val_score(knn, X, three))
    case(f"crossValScore(new Ridge(), X, np.array(Y), {in_order})", selection.cross_val_score(ridge, X, Y))
    answer = selection.cross_val_predict(ridge, X, y, cv=selection.LeaveOneOut())
    case("crossValPredict(new Ridge(), X, y, { folds: new LeaveOneOut() })", answer)
    answer = selection.cross_val_predict(knn, X, three, method="predict_proba")
    options = "{ shuffle: false, method: 'predictProbabilities' }"
    case(f"crossValPredict(new KNeighborsClassifier(), X, three, {options})", answer)
    _, training, validation = selection.learning_curve(ridge, X, y)
    code = f"learningCurve(new Ridge(), X, y, {in_order}).map((p) => [p.training, p.validation])"
    case(code, np.c_[training.mean(1), validation.mean(1)])
    peer = selection.GridSearchCV(knn, {"n_neighbors": [1, 7, 15]}, scoring="roc_auc").fit(X, two)
    answer = {
        "bestParameters.neighbors": peer.best_params_["n_neighbors"],
        "bestScore": peer.best_score_,
        "results.map((result) => result.mean)": peer.cv_results_["mean_test_score"],
        "predictProbabilities(rows)": peer.predict_proba(DATA["rows"]),
        "score(X, two)": peer.score(X, two),
    }
    search = "new KNeighborsClassifier(), { neighbors: [1, 7, 15] }, { shuffle: false, score: rocAuc }"
    case(f"new GridSearchCV({search}).fit(X, two)", answer)


def synthetic(use, case) -> None:
    """Synthetic data:"""
    use()
    names = {"samples": "n_samples", "features": "n_features", "seed": "random_state"}
    names |= {"clusterStd": "cluster_std", "centerBox": "center_box", "classSep": "class_sep"}
    names |= {"informative": "n_informative", "redundant": "n_redundant", "classes": "n_classes"}
    names |= {"clustersPerClass": "n_clusters_per_class", "flipY": "flip_y"}
    for name, options in [
        ("Blobs", {}),
        ("Blobs", {"samples": [3, 5], "features": 3, "clusterStd": [1, 0.1], "centerBox": [0, 1]}),
        ("Blobs", {"centers": [[0, 0], [5, 5]], "shuffle": False}),
        ("Moons", {"noise": 0.1}),
        ("Circles", {"noise": 0.1, "factor": 0.3}),
        ("Regression", {"features": 4, "informative": 2, "noise": 3, "bias": 2}),
        ("Classification", {"features": 5, "flipY": 0.4}),
        ("Classification", {"features": 2, "redundant": 0, "clustersPerClass": 1, "weights": [0.8]}),
        ("Classification", {"features": 12, "informative": 10, "classes": 3, "classSep": 2}),
        ("Classification", {"samples": 4, "features": 34, "informative": 32}),
    ]:
        options = {"samples": 11, "seed": 4} | options
        theirs = {names.get(key, key): value for key, value in options.items()}
        if "center_box" in theirs:
            theirs["center_box"] = tuple(theirs["center_box"])
        case(f"make{name}({js(options)})", getattr(datasets, f"make_{name.lower()}")(**theirs))


GROUPS = [scores, splits, searches, synthetic]
