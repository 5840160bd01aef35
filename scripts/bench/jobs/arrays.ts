// Homework written on arrays. arrays.py has the same lines in NumPy, and each job gives the same number.
import { minimize, type NDArray, np } from "../../../lib";

const sigmoid = (z: NDArray): NDArray => np.divide(1, np.exp(z.neg()).add(1));

function softmax(scores: NDArray): NDArray {
  const powers = np.exp(scores.sub(scores.max(1, { keepdims: true })));
  return powers.div(powers.sum(1, { keepdims: true }));
}

/** Seeded Gaussian features, with labels from a noisy linear rule. */
function labelled(n: number, d: number, classes: number): { X: NDArray; y: NDArray } {
  np.random.seed(0);
  const X = np.random.randn(n, d);
  const scores = X.matmul(np.random.randn(d, classes));
  return { X, y: scores.add(np.random.randn(n, classes).mul(3)).argmax(1) };
}

/** Logistic regression by Newton's method. */
export function newton(n: number): number {
  const { X, y } = labelled(n, 20, 2);
  let w = np.zeros(20);
  for (let step = 0; step < 20; step++) {
    const p = sigmoid(X.matmul(w));
    const gradient = X.T.matmul(p.sub(y)).add(w);
    const weights = p.mul(np.subtract(1, p)).reshape(-1, 1);
    const hessian = X.T.matmul(X.mul(weights)).add(np.eye(20));
    w = w.sub(np.linalg.solve(hessian, gradient));
  }
  return np.linalg.norm(w);
}

/** Logistic regression by stochastic gradient descent, a row at a time. */
export function sgd(n: number): number {
  const { X, y } = labelled(n, 20, 2);
  let w = np.zeros(20);
  for (let epoch = 0; epoch < 10; epoch++) {
    for (const i of np.random.permutation(n)) {
      const x = X.at(i);
      const error = 1 / (1 + Math.exp(-x.dot(w))) - y.get(i);
      w = w.sub(x.mul(error).add(w.mul(0.001)).mul(0.01));
    }
  }
  return np.linalg.norm(w);
}

/** k-means on colours, with the distances by broadcasting. */
export function kMeans(n: number): number {
  np.random.seed(0);
  const X = np.random.rand(n, 3);
  let centres = X.at(":16");
  for (let step = 0; step < 20; step++) {
    const labels = X.at(":", np.newaxis).sub(centres).pow(2).sum(2).argmin(1);
    centres = np.stack(Array.from({ length: 16 }, (_, k) => X.at(labels.eq(k)).mean(0)));
  }
  return centres.sum();
}

/** A network of one hidden layer, trained on mini-batches. The size is the number of inputs. */
export function backpropagation(d: number): number {
  const [n, batch, hidden] = [2048, 64, Math.ceil(d / 8) + 8];
  const { X, y } = labelled(n, d, 10);
  const Y = np.eye(10).at(y);
  let [W1, b1] = [np.random.randn(d, hidden).mul(0.05), np.zeros(hidden)];
  let [W2, b2] = [np.random.randn(hidden, 10).mul(0.05), np.zeros(10)];
  for (let epoch = 0; epoch < 10; epoch++) {
    for (let start = 0; start < n; start += batch) {
      const rows = `${start}:${start + batch}`;
      const x = X.at(rows);
      const h = np.maximum(x.matmul(W1).add(b1), 0);
      const dScores = softmax(h.matmul(W2).add(b2)).sub(Y.at(rows)).div(batch);
      const dHidden = dScores.matmul(W2.T).mul(h.gt(0));
      W2 = W2.sub(h.T.matmul(dScores).mul(0.1));
      b2 = b2.sub(dScores.sum(0).mul(0.1));
      W1 = W1.sub(x.T.matmul(dHidden).mul(0.1));
      b1 = b1.sub(dHidden.sum(0).mul(0.1));
    }
  }
  return np.linalg.norm(W2);
}

/** Nearest neighbours from a matrix of distances, with a tenth as many queries as rows. */
export function distances(n: number): number {
  const { X, y } = labelled(n, 64, 10);
  const queries = np.random.randn(Math.ceil(n / 10), 64);
  const squares = queries.pow(2).sum(1, { keepdims: true }).add(X.pow(2).sum(1));
  const D = np.sqrt(squares.sub(queries.matmul(X.T).mul(2)));
  let total = 0;
  for (const row of D) total += np.bincount(y.at(np.argsort(row).at(":5"))).argmax();
  return total;
}

/** A mixture of four Gaussians in the plane, by expectation–maximisation. */
export function em(n: number): number {
  np.random.seed(0);
  const X = np.random.randn(n, 2).add(np.random.randint(0, 2, [n, 2]).mul(4));
  let weights = np.random.rand(n, 4);
  let likelihood = 0;
  for (let step = 0; step < 100; step++) {
    const densities = np.zeros([n, 4]);
    for (let k = 0; k < 4; k++) {
      const w = weights.at(":", k);
      const centred = X.sub(w.matmul(X).div(w.sum()));
      const sigma = centred.T.matmul(centred.mul(w.reshape(-1, 1))).div(w.sum());
      const exponents = centred.matmul(np.linalg.inv(sigma)).mul(centred).sum(1).mul(-0.5);
      const scale = w.mean() / (2 * Math.PI * Math.sqrt(np.linalg.det(sigma)));
      densities.set([":", k], np.exp(exponents).mul(scale));
    }
    const totals = densities.sum(1, { keepdims: true });
    weights = densities.div(totals);
    likelihood = np.log(totals).mean();
  }
  return likelihood;
}

/** Softmax regression by gradient descent on all rows. */
export function softmaxRegression(n: number): number {
  const { X, y } = labelled(n, 20, 5);
  const rows = np.arange(n);
  let W = np.zeros([20, 5]);
  let loss = 0;
  for (let step = 0; step < 200; step++) {
    const P = softmax(X.matmul(W));
    loss = -np.log(P.at(rows, y)).mean();
    P.subFrom([rows, y], 1);
    W = W.sub(X.T.matmul(P).mul(0.5 / n));
  }
  return loss;
}

/** A chain of 8 × 8 products, as in a Markov model. The size is their number. */
export function smallProducts(count: number): number {
  np.random.seed(0);
  const weights = np.random.rand(8, 8);
  const P = weights.div(weights.sum(1, { keepdims: true }));
  let A = np.eye(8);
  for (let step = 0; step < count; step++) A = A.matmul(P);
  return A.get(0, 0);
}

/** The gradient of a multiclass SVM's loss, by a loop over the rows and the classes. */
export function columnUpdates(n: number): number {
  const { X, y } = labelled(n, 1000, 10);
  const W = np.random.randn(1000, 10).mul(0.01);
  const dW = np.zeros([1000, 10]);
  for (let pass = 0; pass < 10; pass++) {
    for (let i = 0; i < n; i++) {
      const scores = X.at(i).matmul(W);
      const label = y.get(i);
      for (let j = 0; j < 10; j++) {
        if (j === label || scores.get(j) - scores.get(label) + 1 <= 0) continue;
        dW.addTo([":", j], X.at(i));
        dW.subFrom([":", label], X.at(i));
      }
    }
  }
  return np.linalg.norm(dW) / n;
}

/** Logistic regression by `minimize`, with no gradient given. */
export function minimizing(n: number): number {
  const { X, y } = labelled(n, 30, 2);
  function loss(w: NDArray): number {
    const z = X.matmul(w);
    return np.logaddexp(0, z).sub(y.mul(z)).mean() + 0.001 * w.dot(w);
  }
  return minimize(loss, np.zeros(30)).value;
}

/** Kernel ridge regression with a Gaussian kernel. */
export function kernelRidge(n: number): number {
  np.random.seed(0);
  const X = np.random.randn(n, 8);
  const squares = X.pow(2).sum(1, { keepdims: true });
  const distances = squares.add(squares.T).sub(X.matmul(X.T).mul(2));
  return np.linalg.solve(np.exp(distances.div(-8)).add(np.eye(n)), X.at(":", 0)).sum();
}

function covariance(n: number): NDArray {
  np.random.seed(0);
  const X = np.random.randn(50, n);
  return X.T.matmul(X).add(np.eye(n));
}

export const inv = (n: number): number => np.trace(np.linalg.inv(covariance(n)));
export const eigh = (n: number): number => np.linalg.eigh(covariance(n)).values.get(-1);
export const svd = (n: number): number => np.linalg.svd(covariance(n)).S.get(0);

/** A product that is large enough to run in TensorFlow. */
export function largeProduct(n: number): number {
  np.random.seed(0);
  return np.random.rand(n, n).matmul(np.random.rand(n, n)).mean();
}
