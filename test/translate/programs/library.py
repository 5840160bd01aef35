import collections, copy, datetime, gzip, importlib, itertools, json, math, os, pickle, random, sys, time, warnings
import numpy as np
x = 0.3
print(math.pi, math.e, math.inf, math.nan, math.exp(x), math.log2(x), math.log10(x), math.log1p(x), math.sqrt(x), math.sin(x), math.cos(x), math.tan(x))
print(math.asin(x), math.acos(x), math.atan(x), math.sinh(x), math.cosh(x), math.tanh(x), math.floor(-x), math.ceil(x), math.trunc(2.7), math.atan2(x, -1))
print(math.hypot(3, 4), math.pow(2, x), math.log(x), math.log(8, 2), math.fabs(-x), math.radians(90), math.degrees(1), math.factorial(5), math.factorial(0))
print(math.isnan(x), math.isinf(math.inf), math.isfinite(x), math.isclose(1, 1 + 1e-10), math.isclose(0, 1e-10))
# %% Python's own random numbers
for seed in [0, 42, 2 ** 40 + 7]:
    random.seed(seed)
    order = list(range(8))
    random.shuffle(order)
    print(random.random(), random.uniform(1, 3), random.gauss(0, 1), random.gauss(2, 3), random.randint(1, 6), random.randrange(8), random.randrange(3, 9))
    print(order, random.choice(["a", "b", "c"]), random.sample(range(10), 7), random.sample(range(1000), 8))
# %%
start, began = time.time(), datetime.datetime.now()
time.sleep(0)
print(0 <= time.time() - start < 60, time.perf_counter() > 0, 0 <= (datetime.datetime.now() - began).total_seconds() < 60)
print(list(itertools.product([1, 2], "ab")), list(itertools.combinations(range(4), 3)), list(itertools.chain.from_iterable([[1], [2, 3]])))
counts = collections.Counter("abbcb")
groups = collections.defaultdict(list)
totals = collections.defaultdict(int)
for n in range(5):
    groups[n % 2].append(n)
    totals[n % 2] += n
print(counts.most_common(2), counts["z"], dict(groups), dict(totals), totals.get(9), len(totals), len(collections.OrderedDict()))
v, rows, named = np.ones(2), [[1], [2]], {"v": np.ones(2)}
copies = (copy.deepcopy(1), copy.deepcopy(v), copy.deepcopy(rows), copy.deepcopy(named), copy.copy(v))
v[0] = 5
rows[0][0] = 5
named["v"][0] = 5
print(copies)
# %% Files
os.makedirs("results", exist_ok=True)
print(os.path.exists("results"), os.path.exists(os.path.join(os.getcwd(), "missing.txt")))
with open("numbers.csv") as file:
    print([len(line) for line in file])
file = open("numbers.csv", "r")
print(file.read())
file.close()
print(len(open("integers.txt").readlines()))
with gzip.open("small.pkl.gz", "rb") as file:
    (X, y), about = pickle.load(file)
settings = json.load(open("settings.json"))
print(len(settings), X.shape, np.sum(y), about["name"], settings["sizes"][-1], list(settings.keys()), np.array(settings["rows"]).T)
# %%
sys.path.append("..")
sys.path.insert(0, "..")
warnings.filterwarnings("ignore")
importlib.reload(json)
with warnings.catch_warnings():
    warnings.simplefilter("ignore")
    sys.stdout.write("written\n")
sys.stdout.flush()
if not counts:
    from tqdm import tqdm
    from IPython.display import display
    warnings.warn("There are no counts.")
    for n in tqdm(range(3)):
        display(n)
    from IPython.display import clear_output
    import h5py
    clear_output(wait=True)
    with h5py.File("absent.h5", "r") as file:
        print(file["x"][:])
print(X[0, :], settings["sizes"][:])
# %% Reading on, and writing
import csv
from pathlib import Path
with open(Path("results") / "notes.csv", "w") as file:
    file.write('a,"b,c"\n\n')
    file.write("1,2\n")
with open("results/notes.csv") as file:
    reader = csv.reader(file)
    print(len(next(reader)), [len(row) for row in reader])
with open("numbers.csv") as file:
    print(file.readline(), [line.split(",")[0] for line in file])
print(os.listdir("results"), os.path.basename("a/b.txt"), Path("results").exists(), math.tau, math.comb(10, 3), math.comb(2, 3), math.prod([2, 3]))
if not counts:
    import imageio
    print(imageio.imread("absent.png"), pickle.load(open("absent.pkl", "rb")))
print(open("numbers.csv", encoding="latin-1").readline(), os.getenv("PSETBOOK_ABSENT") == "true", "counts" in locals())
