import numpy as np
import scipy.io
from scipy import linalg, ndimage, optimize, special, stats
from scipy.spatial import distance
data = scipy.io.loadmat("small.mat")
X, y = data["X"], data["y"].ravel()
print(X, data["y"].shape, special.expit(y), special.softmax(X, axis=1), special.logsumexp(X), special.logsumexp(X, axis=0), linalg.cholesky(X.T @ X), linalg.inv(X.T @ X))
print(distance.cdist(X, X, "sqeuclidean"), distance.squareform(distance.pdist(X)), distance.euclidean(X[0], X[1]))
image = np.arange(12.0).reshape(3, 4) ** 2
print(ndimage.gaussian_filter(image, 1), ndimage.uniform_filter(image), ndimage.convolve(image, [[1, 2, 0]]), ndimage.correlate(image, [[1, 2, 0]], mode="constant"))
print(ndimage.rotate(image, 20, reshape=False, order=1), ndimage.shift(image, [0, 1], order=0))
# %% Distributions
print(stats.norm.pdf(y, loc=1, scale=2), stats.t.logpdf(1, 3), stats.chi2.cdf(2, df=3), stats.f.sf(2, 3, 4), stats.beta.ppf(0.3, 2, 3), stats.gamma.isf(0.3, 2))
print(stats.expon.mean(scale=2), stats.uniform.var(), stats.laplace.std(), stats.binom.pmf(2, 5, 0.5), stats.bernoulli.logpmf(1, 0.3), stats.poisson(3).pmf(y), stats.norm.interval(0.9))
np.random.seed(2)
print(stats.norm(1, 2).rvs(2), stats.norm.rvs(1, size=2, random_state=0))
gaussian = stats.multivariate_normal([0, 1], [[2, 1], [1, 2]])
print(gaussian.pdf(X), stats.multivariate_normal.logpdf(X[0], mean=[0, 1], cov=np.eye(2)), gaussian.rvs(size=2, random_state=1))
# %% The minimum is the same, though the steps are not
def cost(w, X, y):
    return np.sum((X @ w - y) ** 2)
def slope(w, X, y):
    return 2 * X.T @ (X @ w - y)
result = optimize.minimize(cost, np.zeros(2), args=(X, y), jac=slope, options={"maxiter": 100})
print(result.x.round(3), round(result.fun, 3), result.success, result["x"].round(3))
print(optimize.fmin_cg(cost, np.zeros(2), fprime=slope, args=(X, y), disp=False).round(3), optimize.fmin_bfgs(lambda w: cost(w, X, y), [0, 0], disp=False).round(3))
