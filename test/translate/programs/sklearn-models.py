import numpy as np
from sklearn import datasets, linear_model, svm
from sklearn.base import clone
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.mixture import GaussianMixture
from sklearn.naive_bayes import GaussianNB, MultinomialNB
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor, plot_tree

X, y = datasets.make_regression(40, 3, n_informative=2, noise=5.0, bias=2.0, random_state=0)
line = linear_model.LinearRegression().fit(X, y)
print(line.coef_, line.intercept_, line.predict(X[:2]) - y[:2], line.score(X, y))
# A column of targets gives a column of predictions.
line.fit(X, y.reshape(-1, 1))
print(line.coef_.shape, line.intercept_.shape, (line.predict(X) - y.reshape(-1, 1)).shape)
ridge = linear_model.Ridge(7.0).fit(X, y.reshape(-1, 1))
print(len(ridge.predict(X)), ridge.predict(X).ravel()[0], clone(ridge).fit(X, y).coef_)
print(ridge.predict(X).flatten()[1], ridge.coef_.ravel(), ridge.coef_[:2], ridge.intercept_)
# %%
print(linear_model.Lasso(alpha=3.0, tol=1e-12).fit(X, y).coef_)
print(linear_model.ElasticNet(0.5, l1_ratio=0.3, tol=1e-12).fit(X, y).coef_)
print(linear_model.PoissonRegressor(alpha=0.5, tol=1e-12).fit(X, np.abs(y)).coef_.round(3))
print(DecisionTreeRegressor(max_depth=2).fit(X, y).predict(X[:3]))
print(DecisionTreeRegressor(max_depth=3).fit(X, y).get_depth())
print(KNeighborsRegressor(3, weights="distance").fit(X[5:], y[5:]).predict(X[:2]))
print(DummyRegressor(strategy="median").fit(X, y).predict(X[:1]))
forest = RandomForestRegressor(30, oob_score=True, random_state=0).fit(X, y)
print(forest.score(X, y) > 0.8, forest.oob_score_ < forest.score(X, y))
print(round(MLPRegressor(hidden_layer_sizes=(4,), max_iter=5, random_state=0).fit(X, y).score(X, y), 2))
# %%
X, y = datasets.make_classification(60, 4, flip_y=0.1, n_redundant=0, random_state=1)
logistic = linear_model.LogisticRegression(C=0.3, tol=1e-12).fit(X, y)
print(logistic.coef_.round(3), logistic.intercept_.round(3), logistic.coef_.shape, logistic.classes_)
print(logistic.predict_proba(X[:2])[:, 1].round(3), logistic.decision_function(X[:2]).round(3))
print((logistic.predict(X) == y).mean())
print(linear_model.LogisticRegression(penalty=None).fit(X, y).score(X, y))
liblinear = linear_model.LogisticRegression(solver="liblinear", C=0.1, tol=1e-12).fit(X + 3, y)
print(liblinear.coef_.round(3), liblinear.intercept_.round(3), liblinear.score(X + 3, y))
weighted = linear_model.LogisticRegression(tol=1e-12).fit(X, y, sample_weight=1 + y)
print(weighted.intercept_.round(3))
tree = DecisionTreeClassifier(criterion="entropy", max_depth=1).fit(X, y)
plot_tree(tree, filled=True)
print(tree.get_depth(), tree.get_n_leaves(), tree.feature_importances_)
forest = RandomForestClassifier(n_estimators=30, oob_score=True, random_state=0).fit(X, y)
print(forest.score(X, y) > 0.9, forest.oob_score_ < forest.score(X, y))
print(svm.SVC(C=2, gamma=0.3).fit(X, y).score(X, y), svm.LinearSVC(C=0.1).fit(X, y).coef_.round(2))
print(DummyClassifier(strategy="most_frequent").fit(X, y).score(X, y))
print(MLPClassifier(hidden_layer_sizes=(5,), max_iter=3, random_state=0).fit(X, y).loss_curve_[0] // 0.01)
# %%
iris = datasets.load_iris()
species = iris.target_names[iris.target]
neighbours = KNeighborsClassifier(n_neighbors=1).fit(iris.data, species)
print(neighbours.predict([[5, 3, 1.5, 0.2]]).tolist(), (neighbours.predict(iris.data) == species).sum())
lda = LinearDiscriminantAnalysis().fit(iris.data, iris.target)
print(lda.means_[0], lda.priors_, lda.score(iris.data, iris.target))
print(QuadraticDiscriminantAnalysis().fit(iris.data, iris.target).score(iris.data, iris.target))
qda = QuadraticDiscriminantAnalysis().fit(iris.data[20:], iris.target[20:])
print(qda.means_[0], qda.priors_)
bayes = GaussianNB().fit(iris["data"], iris["target"])
print(bayes.theta_[1], bayes.var_[1], bayes.class_prior_)
print(MultinomialNB(alpha=0.5).fit(iris.data, iris.target).predict_proba(iris.data[:1]))
pca = PCA(2).fit(iris.data)
print(pca.components_, pca.n_components_, pca.mean_, pca.explained_variance_)
print(pca.explained_variance_ratio_, pca.inverse_transform(pca.transform(iris.data))[0])
# %%
X, y = datasets.make_blobs(30, centers=[[0, 0], [9, 9]], random_state=0)
means = KMeans(2, init=np.array([[1.0, 1.0], [8.0, 8.0]]), n_init=1)
print(means.fit_predict(X)[:5], means.labels_.sum(), means.inertia_, means.cluster_centers_)
mixture = GaussianMixture(2, random_state=0).fit(X)
print(mixture.means_.sum(), mixture.weights_, mixture.score(X), mixture.bic(X))
print(datasets.make_moons(10, noise=0.1, random_state=0)[0][0])
print(datasets.make_circles(10, noise=0.1, factor=0.5, random_state=0)[0][0])
# %%
X, y = datasets.load_diabetes(return_X_y=True)
print(X[0], y.mean(), datasets.load_digits().images[5].sum(), datasets.load_digits().data.mean())
wine = datasets.load_wine(as_frame=True)
print(wine.data.columns.tolist(), wine.frame.mean().tolist(), wine.target.sum())
cancer = datasets.load_breast_cancer()
print(list(cancer.feature_names)[9:12], cancer.data.sum(), cancer.target.sum(), iris.data.sum())
# %%
linear_model.LogisticRegression(solver="saga", penalty="l1")  # declined
