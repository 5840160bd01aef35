"""Prints answers.json: scikit-learn's answers on a small made-up problem."""

import json

import numpy as np
import pandas as pd
import sklearn
from sklearn import linear_model, metrics, preprocessing
from sklearn.compose import make_column_transformer
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.impute import SimpleImputer
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeRegressor

rng = np.random.default_rng(1)
X = (rng.normal(size=(60, 4)) * [1, 10, 0.5, 2] + [0, 50, 0, -3]).round(2)
new = X[:5] + 0.123
y = (X @ [3, 0.2, 0, -1] + rng.normal(size=60) * 2).round(2)
two = (y + rng.normal(size=60) * 3 > 14).astype(int)
three = np.array(["low", "mid", "top"])[np.digitize(y + rng.normal(size=60) * 3, [10, 15])]
texts = ["The cat sat; the CAT ran.", "A naïve dog_2 ran, x y 42", "", "cat and dog and cat and dog"]
table = pd.DataFrame(
    {
        "age": [20, np.nan, 41, 35, 20, 64],
        "port": ["S", "C", np.nan, "S", "Q", "C"],
        "size": ["small", "large", "medium", "small", "small", "large"],
        "sex": ["m", "f", "f", "m", "f", "m"],
        "fare": [7.5, 80, 12, 9, 31, 5],
    }
)


def linear(model, X=X, y=y):
    model.fit(X, y)
    return {"weights": model.coef_, "intercept": model.intercept_, "score": model.score(X, y)}


def logistic(labels, **options):
    model = linear_model.LogisticRegression(solver="newton-cholesky", tol=1e-12, **options)
    return linear(model, X, labels) | {"probabilities": model.predict_proba(new)}


def tree(**options):
    model = DecisionTreeRegressor(**options).fit(X, y)
    return {"predicted": model.predict(new), "importances": model.feature_importances_}


def transformed(step, rows=X, later=new):
    result = step.fit(rows).transform(later)
    dense = result.toarray() if hasattr(result, "toarray") else result
    return {"values": dense, "features": step.get_feature_names_out()}


def averaged(metric):
    each = {kind: metric(three, guess3, average=kind) for kind in ["macro", "weighted", "micro"]}
    return each | {"binary": metric(two, guess2)}


p2 = linear_model.LogisticRegression().fit(X[:, :2], two).predict_proba(X[:, :2])[:, 1].round(1)
p3 = rng.dirichlet([1, 1, 1], size=60).round(3)
p3[:, 2] = 1 - p3[:, 0] - p3[:, 1]
guess2, guess3, guess = (p2 > 0.5).astype(int), np.roll(three, 1), np.roll(y, 1) / 4 + y * 0.7
gaps = [[1, np.nan], [2, 5], [np.nan, 7], [9, 5], [2, 1]]
columns = make_column_transformer(
    (make_pipeline(SimpleImputer(), preprocessing.StandardScaler()), ["age"]),
    (preprocessing.OrdinalEncoder(categories=[["small", "medium", "large"]]), ["size"]),
    (preprocessing.OneHotEncoder(drop="if_binary"), ["sex"]),
    (
        make_pipeline(SimpleImputer(strategy="most_frequent"), preprocessing.OneHotEncoder()),
        ["port"],
    ),
    remainder="passthrough",
)
rows = np.arange(60)

answers = {
    "version": sklearn.__version__,
    "data": {"X": X, "later": new, "y": y, "two": two, "three": three, "texts": texts},
    "table": json.loads(table.to_json(orient="records")),
    "guesses": {"p2": p2, "p3": p3, "guess2": guess2, "guess3": guess3, "guess": guess},
    "LinearRegression": linear(linear_model.LinearRegression()),
    "wide": linear(linear_model.LinearRegression(), X[:3], y[:3]),
    "Ridge": linear(linear_model.Ridge()),
    "Lasso": linear(linear_model.Lasso(tol=1e-12)),
    "logistic": {
        "two": logistic(two),
        "three": logistic(three),
        "unpenalised": logistic(two, C=np.inf),
        "no intercept": logistic(three, C=0.1, fit_intercept=False),
    },
    "trees": [tree(max_depth=2), tree(min_samples_leaf=5)],
    "StandardScaler": transformed(preprocessing.StandardScaler()),
    "MinMaxScaler": transformed(preprocessing.MinMaxScaler((-1, 3))),
    "PolynomialFeatures": transformed(preprocessing.PolynomialFeatures(3), X[:, :3], X[:2, :3]),
    "interactions": transformed(
        preprocessing.PolynomialFeatures(3, interaction_only=True, include_bias=False), X, X[:2]
    ),
    "SimpleImputer": [
        transformed(SimpleImputer(strategy=strategy), gaps, gaps)
        for strategy in ["mean", "median", "most_frequent", "constant"]
    ],
    "OneHotEncoder": transformed(preprocessing.OneHotEncoder(), *[table[["port", "sex"]]] * 2),
    "ColumnTransformer": transformed(columns, table, table),
    "CountVectorizer": transformed(CountVectorizer(), texts, [*texts, "new cat"]),
    "bigrams": transformed(
        CountVectorizer(ngram_range=(1, 2), binary=True, stop_words=["the"]), texts, texts
    ),
    "precision": averaged(metrics.precision_score),
    "recall": averaged(metrics.recall_score),
    "f1Score": averaged(metrics.f1_score),
    "rocCurve": metrics.roc_curve(two, p2, drop_intermediate=False)[:2],
    "rocAuc": [metrics.roc_auc_score(two, p2), metrics.roc_auc_score(three, p3, multi_class="ovr")],
    "logLoss": [metrics.log_loss(two, p2), metrics.log_loss(three, p3)],
    "r2Score": metrics.r2_score(y, guess),
    "meanSquaredError": metrics.mean_squared_error(y, guess),
    "rootMeanSquaredError": metrics.root_mean_squared_error(y, guess),
    "meanAbsoluteError": metrics.mean_absolute_error(y, guess),
    "splits": [
        train_test_split(rows, random_state=0),
        train_test_split(rows, test_size=0.6, random_state=123),
        train_test_split(rows, test_size=0.33, random_state=7, stratify=three),
        train_test_split(rows, test_size=7, shuffle=False),
    ],
}
print(json.dumps(answers, default=lambda array: array.tolist()))
