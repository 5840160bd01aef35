import math
import numpy as np
# %% Division, remainders and rounding
for a, b in [(7, 2), (-7, 2), (7, -2), (-7, -2), (0, 5)]:
    print(a // b, a % b, a / b, divmod(a, b), a % b == 0)
print(1 // 0.1, -1 % 0.3, 7.5 // 2, 2 ** -1, -2 ** 2, (-2) ** 2, 2 ** 3 ** 2, 1. + 2.e1)
print(round(0.5), round(1.5), round(2.5), round(-0.5), round(2.675, 2), round(1250, -2), int(-2.7))
print(True + True, 3 * False, sum([True, False, True]))
# %% Negative indices and slices
xs = [10, 20, 30, 40, 50]
for i in range(-2, 2):
    print(xs[i], xs[i:], xs[:i], "hello"[i])
xs[-1] = 5
k = -2
xs[k] = 4
xs[k] += 3
print(xs, xs[::-1], xs[::2], xs[1::2], xs[1:-1], xs[7:], "hello"[::-1], xs[:None])
# %% What is true
for items in [[], [0]]:
    print("yes" if items else "no", not items, bool(items))
for text in ["", "0"]:
    print(text or "empty", not text)
for x in [0.0, math.nan, 2.0]:
    if x:
        print("true", x)
print(not 1 > 2 and 3 > 4, not False or True, 0 or 5, 3 and 0, 1 if {} else 2)
def first_or_none(values):
    if values:
        return values[0]
for found in [first_or_none([]), first_or_none([0]), first_or_none([2])]:
    print(found is None, 1 if found else 0)
# %% Equality and chained comparisons
print([1, 2] == [1, 2], [1, [2]] != [1, [2]], (1, 2) == (1, 2), {"a": 1} == {"a": 1}, {1, 2} == {2, 1})
print(3 > 2 > 1, 1 < 3 < 2, (3 > 2) > 1, 1 == 1.0, 2 in [1, 2], "b" not in "abc", 1 == True)
# %%
print([1, 2] == (1, 2))  # declined
# %% Function scope
def last_square(n):
    for i in range(n):
        square = i * i
        if i > 0:
            print(square - previous)
        previous = square
    if n > 2:
        size = "large"
    else:
        size = "small"
    return i, square, size
print(last_square(4))
i = 100
print([i for i in range(3)], i)
for i in [i, i + 1]:
    print(i)
counter = 0
def count():
    global counter
    counter += 1
def make_adder():
    total = 0
    def add(x):
        nonlocal total
        total += x
        return total
    return add
count()
add = make_adder()
print(counter, add(1), add(2))
def late():
    functions = []
    for n in range(3):
        functions.append(lambda: n)
    return [f() for f in functions]
print(late())
def scaled(x):
    return x * later
# %% A function sees a global as it is when it is called
later = 2
print(scaled(3))
# %%
later = 5
xs = np.array(xs)
print(scaled(3), xs * 2)
# %%
shared = [lambda: n for n in range(3)]  # declined
# %% Dictionary order and keys
ranks = {3: "c", 1: "a"}
ranks[2] = "b"
names = {"10": 1, "9": 2}
counts = {}
for word in "constructor b 2 1 b __proto__".split():
    counts[word] = counts.get(word, 0) + 1
layers = {}
for n in [2, 1]:
    layers["W" + str(n)] = n
print(list(ranks), list(names.items()), list(counts.keys()), counts["b"], "toString" in layers, layers)
# %% Defaults and keywords
def power(base, exponent=2, factor=1):
    return factor * base ** exponent
print(power(3), power(3, factor=2), power(factor=3, base=2), power(*(2, 3)), list(map(power, [1, 2, 3])))
# %%
def remember(x, seen=[]):  # declined
    seen.append(x)
    return len(seen)
# %% Large integers
big = 12345678901234567890  # declined
big = 2 ** 64  # declined
state = 12345
state = (1103515245 * state + 12345) % 2147483648  # declined
# %% Lists are shared, and + and * do not add them
a = [1, 2]
b = a
b += [3]
c = a + [4]
grid = [[0] * 2] * 2
grid[0][0] = 1
a[0], a[1] = a[1], a[0]
print(a, c, a * 2, grid, "ab" * 2, sorted([10, 9, 1]), max([(1, "b"), (1, "c")]))
# %% += through an alias
w = np.zeros(2)
history = []
for step in range(3):
    w += 1
    history.append(w)
def decay(weights):
    weights *= 0.5
decay(w)
v = np.ones(2)
u = v
v = v + 1
fresh = np.ones(2)
fresh -= 3
print(history, w, u, v, fresh)
# %% Writes that no other name can see
M = np.arange(6.0).reshape(2, 3)
M[0, 0] = 9
M[1][2] = 8
M = M.T
M[:, 1] += 1
M[M > 8] = 0
M[0, 0], M[1, 0] = M[1, 0], M[0, 0]
print(M)
# %% Writes through a view
A = np.zeros((2, 2))
row = A[0]
row[1] = 5  # declined
print(A)
# %%
B = np.zeros((2, 2))
column = B[:, 0]
B[0, 0] = 1  # declined
print(column)
# %%
C = np.zeros((2, 2))
for line in C:
    line += 1  # declined
print(C)
# %%
D = np.ones((2, 2))
decay(D[0])  # declined
# %% Integer arrays and masks
whole = np.array([1, 2, 3])
whole[0] = 2.9
whole[1:] = whole[1:] / 2
whole[2] += 0.7
mask = whole > 1
print(whole, whole / 2, whole // 2, -whole % 3, mask.sum(), mask * 2, ~mask & (whole > 0), mask[0] == True)
# %%
print(mask + mask)  # declined
# %%
pixels = np.array([200, 100]).astype(np.uint8)
print(pixels / 2, pixels.sum(), np.array([300]).astype("uint8"))
# %%
print(pixels + pixels)  # declined
# %% One function for numbers and for arrays
def sigmoid(z):
    return 1 / (1 + np.exp(-z))
total = 0
for row in np.eye(2):
    total += row
print(sigmoid(0), sigmoid(np.array([0, 1])), "%.3f" % sigmoid(1), total, sigmoid(2) > 0.5)
# %% The order of calls
np.random.seed(1)
print(np.random.rand() * np.random.randn(2), np.random.rand() - np.random.rand(2))
# %%
print(power(factor=np.random.rand(), base=np.random.rand()))  # declined
# %% Text stays text
value = 0.125
print(f"{value:.2f} {value!r} {value=} {{x}} `${value}` \\n {3:03d} {'a':>3}|{value:{6}.{1}f}")
print("%d%% of %s is %5.2f, %-4d|%+.1e" % (50.9, "it", 2.5, 7, 1234.5), "100%d", 5)
print("{1} {0:.1%} {name}".format(0.5, [1, 2], name="*/"), "a" "b", 'it\'s\x41', r"\d")
print(1, 2, sep="-", end="; ")
print(str(12) + "3", ", ".join(str(n) for n in range(3)))
new, function, range_ = 1, 2, 3
print(new + function + range_)
# %% Classes and generators
class Layer:
    """A layer."""
    count = 0
    def __init__(self, size, rate=0.5):
        self.weights = np.ones(size)
        self.rate = rate
        self.seen = []
    def __call__(self, x):
        self.seen.append(x)
        return self.output(x)
    def output(self, x):
        return self.weights @ x
    def __len__(self):
        return len(self.weights)
    @property
    def total(self):
        return self.weights.sum()
    @staticmethod
    def twice(x):
        return 2 * x
class Shifted(Layer):
    def __init__(self, size, shift):
        super().__init__(size)
        self.shift = shift
    def output(self, x):
        return super().output(x) + self.shift
    def step(self):
        self.weights -= self.rate
        self.count += 1
layer = Shifted(2, shift=10)
layer.step()
print(layer(np.array([1, 2])), len(layer), layer.total, Layer.twice(2), layer.count, layer.seen)
def batches(items, size):
    for start in range(0, len(items), size):
        yield start, items[start:start + size]
for start, batch in batches(np.arange(5), 2):
    print(start, batch)
n = 0
while True:
    n += 1
    if n % 2 == 0:
        continue
    elif n > 4:
        break
first, *others = [n, 2, 3]
print(first, others, isinstance(n, (int, float)), isinstance(w, np.ndarray))
# %% Keywords that are passed on, and arguments that are fixed
from functools import partial
try:
    import itertools
except ImportError:
    itertools = None
def described(x, **options):
    return power(x, **options), options.get("factor", 0), len(options)
square = partial(power, factor=3)
print(described(2), described(2, factor=5), described(2, exponent=3), square(2))
def as_array(values):
    if not isinstance(values, np.ndarray):
        values = np.array(values + [0])
    return values * 2
print(as_array([1, 2]), as_array(np.ones(2)))
for k, item in enumerate([5, 6]):
    pass
print(k)
# %% Two columns share no entry, but a row and a column do
data = np.arange(4.0).reshape(2, 2)
left, right = data[:, 0], data[:, 1]
left *= 2
print(left, right)
# %%
data = np.arange(4.0).reshape(2, 2)
top = data[0]
left = data[:, 0]
left += 1  # declined
print(top)
# %% A column against a vector
points = np.array([1.0, 2, 4])
column = points.reshape(-1, 1)
print(column - points, points[:, None] == points, points * (2 * np.array([points]).T), np.maximum(points, column))
print(np.eye(3).sum(axis=1, keepdims=True) + points, np.expand_dims(points, 1) / [1, 2, 3], column + np.ones(1))
# %% Views that are kept elsewhere
def first_row(matrix):
    return matrix[0]
E = np.zeros((2, 2))
F = E
kept = [first_row(F)]
E += 1  # declined
print(kept)
# %%
G = np.zeros((2, 2))
holder = Layer(2)
holder.top = G[0]
G[0, 0] = 1  # declined
# %% Any number of arguments
def weighted(first, *others, scale=1, **labels):
    return scale * (first + sum(others)), len(labels)
def plane(a, b):
    return a - 2 * b
sizes = {"a": 3, "b": 7}
print(weighted(1), weighted(1, 2, 3, scale=2, name="w"), plane(*np.array([5, 1])), max(sizes, key=sizes.get))
# %% Two names for one reshaped array
H = np.arange(4.0).reshape(2, 2)
J = H
J[0] += 1
print(H, H[1][0], sigmoid(H)[0, 1] + 1, sigmoid(2) - 1)
# %% A loop sees what its body changes
steps = np.ones(3)
for step in steps:
    steps *= 2
    print(step)
# %%
K = np.ones((2, 2))
upper, lower = K
K -= 1  # declined
print(upper)
# %% Sets of labels, and an object's own text
class Money:
    def __init__(self, cents):
        self.cents = cents
    def __add__(self, other):
        return Money(self.cents + other.cents)
    def __str__(self):
        return "%d cents" % self.cents
pairs = zip([1], [2])
print(list(set([2, 0, 1, 2])), Money(1) + Money(2), f"{Money(4)}", str(Money(5)), list(pairs))
# %% What only Python's integers, generators and integer arrays do
huge = 1
for turn in range(70):
    huge = huge * 3
print(huge % 10)  # declined
once = (n for n in range(3))  # declined
print(list(once))  # declined
print(list(once))  # declined
def halves(values):
    result = np.zeros_like(values)
    result[0] = values[0] / 2  # declined
    return result
halves(np.array([1]))
halves(np.array([1.0]))
ramp = np.zeros(3)
for k, height in enumerate(ramp[:2]):  # declined
    ramp[k + 1] = height + 1
# %% Views in a tuple or a list
def split(matrix):
    return matrix[:1], matrix[1:]
N = np.arange(4.0).reshape(2, 2)
N[0], N[1] = N[1], N[0]  # declined
P = np.ones((2, 2))
head, tail = split(P)
P *= 2  # declined
print(head)
Q = np.ones((2, 2))
parts = np.split(Q, 2)
Q[0] = 5  # declined
print(parts[0])
# %% Slices of a list, and counts of an array's entries
digits = [0, 1, 2, 3]
digits[1:3] = [7]
digits[-1:] = range(2)
votes = {}
for label in np.array([2, 1, 2]):
    votes[label] = votes.get(label, 0) + 1
print(digits, max(votes, key=votes.get))
# %% np.asarray gives the array itself
R = np.ones(2)
same = np.asarray(R)
R += 1
print(same)
# %%
backwards = np.asarray(R)[::-1]
backwards[0] = 9  # declined
print(R)
