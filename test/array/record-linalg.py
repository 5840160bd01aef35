"""Writes NumPy's factorisations, signs included, to linalg-answers.jsonl."""

import json
from pathlib import Path

import numpy as np
from numpy import linalg

random = np.random.RandomState(7)
cases = []


def record(name, given, answer, **options):
    parts = answer if isinstance(answer, tuple) else (answer,)
    lists = [np.asarray(part, float).tolist() for part in parts]
    cases.append([name, [np.asarray(a).tolist() for a in given], options, lists])


def draw(*shape):
    return random.randn(*shape).round(2)


for A in [np.array([[1, 0.7], [0.7, 1]]), draw(5, 3), draw(3, 5), draw(12, 3), draw(2, 3, 2)]:
    record("svd", [A], linalg.svd(A, full_matrices=False), fullMatrices=False)
    record("qr", [A], linalg.qr(A))
    for name in ["pinv", "svdvals", "cond"]:
        record(name, [A], getattr(linalg, name)(A))
    record("matrixRank", [A], linalg.matrix_rank(A))
    for order in ["fro", "nuc", 1, 2]:
        record("norm", [A], linalg.norm(A, order, axis=(-1, -2)), ord=order, axis=[-1, -2])

for A in [draw(5, 3), draw(3, 5)]:
    record("svd", [A], linalg.svd(A))
    record("qr", [A], linalg.qr(A, "complete"), mode="complete")
    b = draw(len(A), 2)
    record("lstsq", [A, b], linalg.lstsq(A, b))

for A in [draw(2, 2), draw(3, 3), draw(6, 6), draw(2, 2, 3, 3)]:
    n = A.shape[-1]
    S = (A @ A.mT + np.eye(n)).round(4)
    record("eigh", [S], linalg.eigh(S))
    record("eig", [S], tuple(part.real for part in linalg.eig(S)), sorted=False)
    values, vectors = linalg.eig(A)
    parts = (values.real, vectors.real, values.imag, vectors.imag)
    record("eig", [A], parts, sorted=False, complex=True)
    for name in ["cholesky", "eigvalsh"]:
        record(name, [S], getattr(linalg, name)(S))
    for name in ["inv", "det", "slogdet"]:
        record(name, [A], getattr(linalg, name)(A))
    record("matrixPower", [A, 3], linalg.matrix_power(A, 3))
    for b in [draw(n), draw(2, n, 1)]:
        record("solve", [A, b], linalg.solve(A, b))

lines = "\n".join(json.dumps(case, separators=(",", ":")) for case in cases)
(Path(__file__).parent / "linalg-answers.jsonl").write_text(lines + "\n")
