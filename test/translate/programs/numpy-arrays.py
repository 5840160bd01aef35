import numpy as np
np.set_printoptions(8)
np.seterr(all="ignore")
v, u = np.array([0.5, -1.5, 2.5]), np.array([3, 1, 2])
M, T = np.array([[4.0, 1, 0], [1, 3, 2]]), np.arange(24).reshape(2, 3, 4)
print(np.pi, np.e, np.inf, np.nan, v[:, np.newaxis], np.finfo(float).eps > 0)
print(v.astype(np.int32), v.astype(np.int64), v.astype(np.intp), v.astype(np.int_), v.astype(np.float32), v.astype(np.float64), v.astype(np.double), v.astype(np.longdouble), v.astype(np.bool_), v.astype(np.bool))
with np.errstate(divide="ignore"), np.printoptions(precision=8):
    print(1 / np.zeros(1))
if v.size == 0:
    print(np.int, np.float, np.float_)
print(np.array([1, 2], ndmin=2), np.asarray([1.5], dtype=int), np.copy(v), np.zeros(2), np.ones((1, 2), dtype=int), np.empty([2, 0]).shape)
print(np.zeros_like(u), np.ones_like(M), np.empty_like(v).shape, np.full(2, 7), np.full_like(u, 2.5), np.eye(2, k=1), np.identity(2), np.arange(3), np.arange(1, 2, 0.25))
print(np.linspace(0, 1, 3), np.linspace(0, 1, num=4, endpoint=False), np.logspace(0, 2, 3), np.geomspace(1, 8, 4), np.meshgrid(u, v), np.indices((2, 2)))
# %% Files
table = np.loadtxt("numbers.csv", delimiter=",", skiprows=1)
x, z = np.loadtxt("numbers.csv", delimiter=",", skiprows=1, usecols=(0, 2), unpack=True)
print(table[0, 1], x, z, np.loadtxt("integers.txt", dtype=int), np.genfromtxt("numbers.csv", delimiter=",", skip_header=1, usecols=[1]))
print(np.genfromtxt("numbers.csv", delimiter=",", skip_header=1, usecols=[0], converters={0: lambda cell: 0 if "1" in str(cell) else 1}))
np.save("one.npy", M)
np.savez("two.npz", a=v, b=u)
np.savetxt("three.txt", M, fmt="%.1f")
print(np.load("one.npy")[1], np.load("two.npz")["b"], np.loadtxt("three.txt"))
# %% Attributes and shapes
print(M.shape, np.shape(M), M.ndim, np.ndim(v), M.size, np.size(M, 1), len(M), v.dtype, M.T, M.flat[4], M.copy(), v[:1].item(), M.item(3), M.tolist(), (v > 0).tolist())
filled = np.zeros(2)
filled.fill(3)
print(filled, M.reshape(3, -1), M.reshape((3, 2), order="F"), M.reshape(6, order="F"), np.reshape(M, (6, 1)), np.reshape(M, (3, 2), order="F"), M.ravel(order="F"), M.flatten(), np.ravel(M))
print(np.squeeze(2.5), M[:1].squeeze(), np.squeeze(M[:1], axis=0), T.transpose(2, 0, 1).shape, np.transpose(M), np.expand_dims(v, 0), np.atleast_1d(2), np.atleast_2d(v))
print(np.swapaxes(T, 0, 2).shape, T.swapaxes(0, 1).shape, np.moveaxis(T, 0, -1).shape, np.broadcast_to(v, (2, 3)), np.tile(v, (2, 1)), np.repeat(u, 2), M.repeat(2, axis=0))
print(np.flip(M, 0), np.fliplr(M), np.flipud(M), np.rot90(M), np.roll(u, 1), np.pad(u, 1, mode="edge"))
# %% Indices
print(T[1, -1, 2], T[0][1], T[..., 0], T[:, 1:, ::2], M[:, None, 0], M[M > 1], M[[1, 0]], M[[0, 1], [2, 0]], M[M[:, 0] > 2, 1:], v[u - 1], M[np.where(M > 2)], M[(0, 1)], v[-2:])
# %% Joining and splitting
print(np.concatenate((M, M), axis=1), np.stack([u, v]), np.hstack([u, v]), np.vstack([M, v]), np.dstack([u, v]), np.column_stack((u, v)), np.block([[M], [v]]))
print(np.c_[u, v], np.r_[0, u], np.r_[M, M], np.append(u, 9), np.insert(M, 0, 1, axis=1), np.delete(u, 0), np.split(u, 3), np.array_split(u, 2), np.hsplit(M, [1]))
# %% Sorting and searching
ordered = u.copy()
ordered.sort()
print(ordered, np.sort(v), np.argsort(u), v.argsort(), np.where(u > 1), np.nonzero(M), u.nonzero(), np.flatnonzero(M), np.argwhere(M > 2), np.unravel_index(4, M.shape))
values, counts = np.unique([2, 1, 2], return_counts=True)
heights, edges = np.histogram(v, bins=2)
print(values, counts, np.unique(M), np.bincount(u), heights, edges, np.searchsorted(ordered, 2), np.searchsorted(ordered, v), np.digitize(v, [0, 1]), np.isin(u, [1]))
print(np.setdiff1d(u, [1]), np.intersect1d(u, [1]), np.union1d(u, [7]), np.take(u, [2, 0]), np.take_along_axis(u, np.argsort(u), 0), M[np.ix_([1], [0, 2])])
print(np.triu_indices(2), np.tril_indices(2), np.diag_indices(2), np.apply_along_axis(lambda row: row.max(), 1, M))
print(np.float32(2), np.float64(u), np.int32(2.5), np.int64(v), np.uint8(u * 100), np.array([3, 4], dtype=np.uint8), np.zeros(2, np.uint8), np.eye(2, dtype=int))
print(np.add.outer(u, v), np.subtract.outer(u, v), np.multiply.outer(u, v), np.linalg.multi_dot([M, M.T, M]), list(np.ndindex((1, 2))), list(np.ndenumerate(M)))
print(np.vectorize(lambda x: x / 2 if x > 0 else 0.0)(v))
assert type(v) == np.ndarray, f"Expected {np.ndarray}"
# %% Grids, shapes and every index
import numpy.matlib
first, second = np.mgrid[0:1:0.5, -1:1:3j]
flat = np.arange(4)
flat.shape = (2, 2)
print(first, second, flat[1], flat.dtype, np.diagonal(flat), np.matlib.repmat(u, 2, 1), v.astype(flat.dtype), flat.sum(dtype=float))
places = np.nditer(M, flags=["multi_index"], op_flags=["readwrite"])
while not places.finished:
    place = places.multi_index
    before = M[place]
    M[place] = before + 1
    print(before, M[place])
    places.iternext()
total, totals = 0, []
for row in np.load("one.npy"):
    total += row[0]
    totals.append(total)
print(totals)
