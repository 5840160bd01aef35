import numpy as np
xs, words, v, M = [3, 1, 2], ["pear", "fig", "apple"], np.array([2.5, -1, 4]), np.array([[1, 2], [3, 4]])
def either(z):
    return z * 1.0
both = [either(2), either(np.array(3.5))]
print(int(3), int(-2.5), int(True), int("12"), int(both[1]), float(2), float("inf"), float("-inf"), float(np.array(2)), float(" 1e3"))
print(str(3), str([1, "a"]), format(3.14159, ".2f"), chr(65), ord("a"), abs(-2), abs(v), round(2.567, 1), pow(2, 5), pow(v, 2))
print(min(v), max(v), min(xs), max(xs), min(1, 2.5), max(1, 2, 3), min(words, key=len), max(words, key=len), min(words), max(words))
column = np.squeeze(np.array([[3], [1]]))
print(min(column), max(column), sum(v), sum(M), sum(xs), sum([v, v]), sum(x * x for x in xs), sum([]))
print(any(v > 3), all(v > 3), any([False, True]), all(x > 0 for x in xs), any([0, 2]), all([0, 2]))
print(list(range(3)), list(range(5, 0, -2)), list(), list("ab"), tuple(xs), len(set()), sorted(set([2, 1, 2])), len(dict()))
squares = dict(zip(xs, [9, 1, 4]))
print(squares, dict(squares), dict(a=1, b=2), list(enumerate(words)), list(enumerate(xs, 1)), list(zip(*[(1, 2), (3, 4)])))
print(list(reversed(xs)), sorted(words, reverse=True), sorted(both), sorted(words, key=len), list(map(float, ["1", "2.5"])), list(filter(lambda x: x > 1, xs)))
print(np.array(xs, dtype=int), np.array(xs, dtype=float), np.array(xs, dtype=bool), __name__)
kind = type(xs)
types = [str, object, list]
# %%
# %% Lists and sets
items = [5, 3]
items.append(8)
items.extend(range(2))
items.insert(-1, 7)
print(len(items), items.pop(), items.pop(0), items.index(8), items.count(3), items.copy())
del items[0]
items.remove(0)
items.reverse()
print(items)
items.sort(key=lambda x: -x)
print(items)
seen = {1, 2, 3}
seen.add(4)
seen.remove(1)
seen.discard(9)
other = {n for n in range(3, 6)}
print(len(seen), sorted(seen | other), sorted(seen.union([9])), sorted(seen & other), sorted(seen.intersection(other)), sorted(seen - other), sorted(seen.difference(other)))
# %% Dictionaries
record = {"a": 1, "b": 2}
record.update({"c": 3})
copied = record.copy()
del record["a"]
print(len(record), list(record.keys()), list(record.values()), list(record.items()), record.get("z"), record.get("b", 0), copied)
table = {n: n * n for n in range(3)}
kept = table.copy()
del table[1]
print(len(table), list(table.keys()), list(table.values()), list(table.items()), table.get(7, -1), kept)
# %% Strings
text = "  Hello, wORLD.\n"
print(len(text), text.lower(), text.upper(), "aB".capitalize(), len(text.strip()), len(text.lstrip()), len(text.rstrip()), "-^a]-".strip("-^]"), "xxaxx".lstrip("x"), "xxaxx".rstrip("x"))
print(text.split(), len("a,,b".split(",")), len("a\n\nb\n".splitlines()), "_".join(words), "a.b".replace(".", "_"), len("a.b".replace(".", "$&")))
print(text.startswith(" "), text.endswith("."), text.find("l"), text.count("l"), "12".isdigit(), "a1".isalpha(), "a".ljust(3, "x"), "a".rjust(3, "x"))
print("-7".zfill(4), "a b-cD".title(), record.setdefault("b", 5), record.setdefault("new", 5), record)
# %% Tuples as keys, and entries that are removed
scores = {}
for rate in [0.1, 0.01]:
    for size in [2, 1]:
        scores[rate, size] = rate * size
scores[(0.1, 2)] += 1
print(len(scores), (0.1, 1) in scores, (1, 1) in scores, [scores[key] for key in sorted(scores)])
lists = {1: [5]}
lists.setdefault(2, []).append(6)
print(record.pop("b"), record.pop("b", -1), lists.pop(1), lists, "{} {:.1f}".format(*v), 1 << 40, -7 >> 1, 6 & 3, either.__name__)
items.clear()
for line in ["1 2"]:
    line = line.split()
    print(line, items)
