import numpy as np
import pandas as pd
import statsmodels.api as sm
import statsmodels.formula.api as smf
from sklearn import metrics, preprocessing
from sklearn.compose import ColumnTransformer, make_column_transformer
from sklearn.datasets import make_classification
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import (
    GridSearchCV,
    KFold,
    LeaveOneOut,
    ShuffleSplit,
    StratifiedKFold,
    cross_val_predict,
    cross_val_score,
    cross_validate,
    train_test_split,
)
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline, make_pipeline

X, y = make_classification(50, 3, n_redundant=0, flip_y=0.2, random_state=3)
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.3, random_state=1, stratify=y)
first, second = train_test_split(X, train_size=10, random_state=0)
print(X_test[0], y_test, first[0], second.shape)
for train, test in KFold(3, shuffle=True, random_state=0).split(X):
    print(test[:3], X[train].shape)
# %%
knn = KNeighborsClassifier(3)
print(cross_val_score(knn, X, y), cross_val_score(knn, X, y, cv=StratifiedKFold(2), scoring="f1"))
print(cross_val_score(knn, X, y, cv=ShuffleSplit(2, test_size=0.2, random_state=0)))
print(cross_val_score(knn, X, y, cv=LeaveOneOut()).mean())
print(cross_val_score(Ridge(), X, X[:, 0] ** 2, cv=3, scoring="neg_mean_squared_error"))
print(metrics.accuracy_score(y, cross_val_predict(knn, X, y, cv=4)))
scores = cross_validate(knn, X, y, cv=3, return_train_score=True)
print(scores["test_score"], scores["train_score"], pd.DataFrame(scores)["test_score"].mean())
# %%
search = GridSearchCV(Ridge(), {"alpha": [0.1, 30, 1000]}, cv=3, scoring="neg_mean_absolute_error")
search.fit(X, y + X[:, 0])
print(search.best_params_["alpha"], search.best_score_, search.best_estimator_.coef_)
print(search.cv_results_["mean_test_score"], search.score(X, y + X[:, 0]))
print(pd.DataFrame(search.cv_results_)[["param_alpha", "mean_test_score"]].values.tolist())
print(search.cv_results_["std_test_score"], pd.DataFrame(search.cv_results_).std_test_score[0])
pipe = Pipeline([("scale", preprocessing.StandardScaler()), ("knn", knn)])
grid = {"knn__p": [1, 2], "knn__n_neighbors": [1, 5]}
search = GridSearchCV(pipe, grid).fit(X, y)
print(search.cv_results_["mean_test_score"], search.cv_results_["params"][1]["knn__p"])
pipe.fit(X, y)
print(pipe.named_steps["scale"].mean_, pipe.named_steps.scale.scale_, pipe[-1].classes_)
# %%
model = make_pipeline(preprocessing.PolynomialFeatures(2), LogisticRegression(tol=1e-12))
predicted = model.fit(X_train, y_train).predict(X_test)
chances = model.predict_proba(X_test)[:, 1]
print(metrics.confusion_matrix(y_test, predicted), metrics.balanced_accuracy_score(y_test, predicted))
print(metrics.precision_score(y_test, predicted), metrics.recall_score(y_test, predicted))
print(metrics.f1_score(y_test, predicted, average="macro"), metrics.roc_auc_score(y_test, chances))
print(round(metrics.log_loss(y_test, chances), 4), metrics.average_precision_score(y_test, chances))
print(metrics.classification_report(y_test, predicted, target_names=["no", "yes"]))
false_rate, true_rate, thresholds = metrics.roc_curve(y_test, chances)
print(false_rate, true_rate, len(thresholds), metrics.auc(false_rate, true_rate))
metrics.ConfusionMatrixDisplay.from_predictions(y_test, predicted)
metrics.ConfusionMatrixDisplay.from_estimator(model, X_test, y_test)
print(metrics.euclidean_distances(X[:2], X[2:4]))
a, b = X[:, 0], X[:, 1]
print(metrics.mean_squared_error(a, b), metrics.root_mean_squared_error(a, b))
print(metrics.mean_absolute_error(a, b), metrics.r2_score(a, b))
# %%
table = pd.DataFrame({"n": [1.0, np.nan, 4.0, 4.0], "kind": ["u", "v", "u", "w"]})
columns = make_column_transformer(
    (SimpleImputer(strategy="most_frequent"), ["n"]),
    (preprocessing.OneHotEncoder(drop="first", sparse_output=False), ["kind"]),
)
print(columns.fit_transform(table))
print(ColumnTransformer([("k", preprocessing.OrdinalEncoder(), ["kind"])]).fit_transform(table))
encoder = preprocessing.OneHotEncoder().fit(table[["kind"]])
print(encoder.transform(table[["kind"]]).toarray(), encoder.categories_[0].tolist())
print(encoder.get_feature_names_out().tolist())
print(preprocessing.MinMaxScaler((-1, 1)).fit_transform(X)[0], preprocessing.scale(X)[0])
codes = preprocessing.LabelEncoder()
print(codes.fit_transform(table.kind), codes.classes_.tolist(), codes.inverse_transform([2]).tolist())
print(preprocessing.LabelEncoder().fit([5, 3]).transform([5, 5, 3]))
texts = ["the tide is high", "the moon, the tide"]
counts = CountVectorizer()
print(counts.fit_transform(texts).shape, counts.get_feature_names_out().tolist())
print(TfidfVectorizer().fit_transform(texts).toarray())
# %%
data = pd.DataFrame({"a": a, "b": b, "y": y})
design = sm.add_constant(data[["a"]])
fit = sm.OLS(data.b, design).fit()
print(fit.params["const"], fit.bse.tolist(), fit.tvalues.tolist(), fit.pvalues.tolist())
print(fit.aic, fit.bic, fit.llf, fit.rsquared, fit.rsquared_adj, fit.ssr, fit.fvalue)
print(fit.predict(design)[3], sm.OLS(b, sm.add_constant(a)).fit().predict(np.ones((1, 2))))
summary = fit.summary()
print(smf.ols("b ~ a + y", data).fit().params["a"], smf.logit("y ~ a", data).fit(disp=0).params["a"])
print(sm.Logit(data.y, design).fit(disp=0).predict(design)[0])
print(sm.Logit(y, X).fit(disp=0).predict(X[:2]))
print(sm.GLM(data.y, design, family=sm.families.Binomial()).fit().pvalues.round(4).tolist())
