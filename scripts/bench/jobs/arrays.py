"""The jobs of arrays.ts in NumPy, line for line and under the same names."""

import math

import numpy as np
from scipy import optimize


def sigmoid(z: np.ndarray) -> np.ndarray:
    return 1 / (np.exp(-z) + 1)


def softmax(scores: np.ndarray) -> np.ndarray:
    powers = np.exp(scores - scores.max(1, keepdims=True))
    return powers / powers.sum(1, keepdims=True)


def labelled(n: int, d: int, classes: int) -> tuple[np.ndarray, np.ndarray]:
    np.random.seed(0)
    X = np.random.randn(n, d)
    scores = X @ np.random.randn(d, classes)
    return X, (scores + np.random.randn(n, classes) * 3).argmax(1)


def newton(n: int) -> float:
    X, y = labelled(n, 20, 2)
    w = np.zeros(20)
    for _ in range(20):
        p = sigmoid(X @ w)
        gradient = X.T @ (p - y) + w
        weights = (p * (1 - p)).reshape(-1, 1)
        hessian = X.T @ (X * weights) + np.eye(20)
        w = w - np.linalg.solve(hessian, gradient)
    return float(np.linalg.norm(w))


def sgd(n: int) -> float:
    X, y = labelled(n, 20, 2)
    w = np.zeros(20)
    for _ in range(10):
        for i in np.random.permutation(n):
            x = X[i]
            error = 1 / (1 + math.exp(-x.dot(w))) - y[i]
            w = w - (x * error + w * 0.001) * 0.01
    return float(np.linalg.norm(w))


def kMeans(n: int) -> float:
    np.random.seed(0)
    X = np.random.rand(n, 3)
    centres = X[:16]
    for _ in range(20):
        labels = ((X[:, np.newaxis] - centres) ** 2).sum(2).argmin(1)
        centres = np.stack([X[labels == k].mean(0) for k in range(16)])
    return float(centres.sum())


def backpropagation(d: int) -> float:
    n, batch, hidden = 2048, 64, math.ceil(d / 8) + 8
    X, y = labelled(n, d, 10)
    Y = np.eye(10)[y]
    W1, b1 = np.random.randn(d, hidden) * 0.05, np.zeros(hidden)
    W2, b2 = np.random.randn(hidden, 10) * 0.05, np.zeros(10)
    for _ in range(10):
        for start in range(0, n, batch):
            rows = slice(start, start + batch)
            x = X[rows]
            h = np.maximum(x @ W1 + b1, 0)
            d_scores = (softmax(h @ W2 + b2) - Y[rows]) / batch
            d_hidden = (d_scores @ W2.T) * (h > 0)
            W2 = W2 - h.T @ d_scores * 0.1
            b2 = b2 - d_scores.sum(0) * 0.1
            W1 = W1 - x.T @ d_hidden * 0.1
            b1 = b1 - d_hidden.sum(0) * 0.1
    return float(np.linalg.norm(W2))


def distances(n: int) -> float:
    X, y = labelled(n, 64, 10)
    queries = np.random.randn(math.ceil(n / 10), 64)
    squares = (queries**2).sum(1, keepdims=True) + (X**2).sum(1)
    D = np.sqrt(squares - queries @ X.T * 2)
    return float(sum(np.bincount(y[np.argsort(row)[:5]]).argmax() for row in D))


def em(n: int) -> float:
    np.random.seed(0)
    X = np.random.randn(n, 2) + np.random.randint(0, 2, (n, 2)) * 4
    weights = np.random.rand(n, 4)
    for _ in range(100):
        densities = np.zeros((n, 4))
        for k in range(4):
            w = weights[:, k]
            centred = X - w @ X / w.sum()
            sigma = centred.T @ (centred * w.reshape(-1, 1)) / w.sum()
            exponents = (centred @ np.linalg.inv(sigma) * centred).sum(1) * -0.5
            scale = w.mean() / (2 * math.pi * math.sqrt(np.linalg.det(sigma)))
            densities[:, k] = np.exp(exponents) * scale
        totals = densities.sum(1, keepdims=True)
        weights = densities / totals
        likelihood = np.log(totals).mean()
    return float(likelihood)


def softmaxRegression(n: int) -> float:
    X, y = labelled(n, 20, 5)
    rows = np.arange(n)
    W = np.zeros((20, 5))
    for _ in range(200):
        P = softmax(X @ W)
        loss = -np.log(P[rows, y]).mean()
        P[rows, y] -= 1
        W = W - X.T @ P * (0.5 / n)
    return float(loss)


def smallProducts(count: int) -> float:
    np.random.seed(0)
    weights = np.random.rand(8, 8)
    P = weights / weights.sum(1, keepdims=True)
    A = np.eye(8)
    for _ in range(count):
        A = A @ P
    return float(A[0, 0])


def columnUpdates(n: int) -> float:
    X, y = labelled(n, 1000, 10)
    W = np.random.randn(1000, 10) * 0.01
    dW = np.zeros((1000, 10))
    for _ in range(10):
        for i in range(n):
            scores = X[i] @ W
            label = y[i]
            for j in range(10):
                if j == label or scores[j] - scores[label] + 1 <= 0:
                    continue
                dW[:, j] += X[i]
                dW[:, label] -= X[i]
    return float(np.linalg.norm(dW) / n)


def minimizing(n: int) -> float:
    X, y = labelled(n, 30, 2)

    def loss(w: np.ndarray) -> float:
        z = X @ w
        return (np.logaddexp(0, z) - y * z).mean() + 0.001 * w @ w

    return float(optimize.minimize(loss, np.zeros(30), method="L-BFGS-B").fun)


def kernelRidge(n: int) -> float:
    np.random.seed(0)
    X = np.random.randn(n, 8)
    squares = (X**2).sum(1, keepdims=True)
    distances = squares + squares.T - X @ X.T * 2
    return float(np.linalg.solve(np.exp(distances / -8) + np.eye(n), X[:, 0]).sum())


def covariance(n: int) -> np.ndarray:
    np.random.seed(0)
    X = np.random.randn(50, n)
    return X.T @ X + np.eye(n)


def inv(n: int) -> float:
    return float(np.trace(np.linalg.inv(covariance(n))))


def eigh(n: int) -> float:
    return float(np.linalg.eigh(covariance(n)).eigenvalues[-1])


def svd(n: int) -> float:
    return float(np.linalg.svd(covariance(n)).S[0])


def largeProduct(n: int) -> float:
    np.random.seed(0)
    return float((np.random.rand(n, n) @ np.random.rand(n, n)).mean())
