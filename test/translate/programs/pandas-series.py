import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

s = pd.Series([4.0, 1.0, np.nan, 9.0], index=["a", "b", "c", "d"], name="v")
whole = pd.Series([7, -3, 2, 7])
print(s.shape, s.name, s.dtype, s.values.tolist(), whole.to_numpy().sum(), np.cumsum(whole.values))
print([x for x in whole], whole.to_list(), s.to_frame().shape, s.rename("w").name, np.dot(whole, whole))
print([value for label, value in whole.items()], whole.unique().tolist(), whole.mode().tolist())
print(whole.value_counts().tolist(), whole.value_counts(normalize=True).max())
print(whole.argmax(), whole.argmin(), whole.between(0, 5).sum(), whole.drop_duplicates().tolist())
print(s.dropna().tolist(), s.drop("a").shape, s.sort_values().tolist(), s.nlargest(2).tolist())
print(s.nsmallest(1).tolist(), s.quantile(0.3), s.quantile([0.25, 0.75]).tolist())
print(whole.corr(whole**2), whole.cov(whole), s.ffill().tolist(), s.bfill().tolist())
# %%
print((whole + 1).tolist(), (whole - 1).tolist(), (whole * 2).tolist(), (whole / 2).tolist())
print((whole // 2).tolist(), (whole % 4).tolist(), (1 + whole).tolist(), (1 - whole).tolist())
print((2 * whole).tolist(), (1 / whole).tolist(), (2.0**whole).tolist(), (-whole).tolist())
print(((whole < 2) | (whole >= 7)).sum(), ((whole <= 2) & (whole != -3)).sum(), (~(whole == 7)).sum())
print(abs(whole).sum(), round(whole / 3, 1).tolist(), 7 in whole, 3 in whole, whole.to_dict())
print(whole.abs().tolist(), (whole / 4).round(1).tolist(), whole.clip(0, 5).tolist())
print(whole.isin([2, 7]).sum(), whole.shift().tolist(), whole.diff().tolist())
print(whole.pct_change().tolist(), whole.rank().tolist(), (whole / 2).astype(int).tolist())
print(whole.rolling(2).mean().tolist(), whole.rolling(2).sum().tolist(), whole.rolling(3).std().tolist())
# %%
# NumPy's summaries of a series skip its missing values.
print(np.mean(s), np.sum(s), np.min(s), np.max(s), np.std(s), np.var(s), s.std())
print(np.log(s)["a"], np.log10(s)["a"], np.log2(s)["a"], np.log1p(s)["a"], np.exp(s)["b"])
print(np.sqrt(s)["d"], np.sin(s)["a"], np.cos(s)["a"], np.abs(whole)[1])
print(np.floor(s / 2).std(), np.ceil(s / 2).sum(), np.square(s).std(), np.power(s, 3).mean())
print(np.round(s / 3, 1)["a"], np.isnan(s).sum(), np.argmax(s), np.argmin(s), np.std(s, ddof=1))
print((np.ones(4) - whole).std(), (np.ones(4) * whole).std(), (np.ones(4) < whole).std())
print(np.tanh(s).sum(), np.all(whole > 0), np.any(whole > 0))
print(pd.isnull(s).sum(), pd.isna(s).sum())
# %%
print(s["b"], s[1:].shape, s[s > 2].tolist(), s[["d", "a"]].tolist(), s.loc["a":"b"].tolist())
print(s.iloc[-1], s.iloc[:2].tolist(), whole.sort_values()[0], whole.sort_values().iloc[0])
s["c"] = 2.0
s[s > 5] = 5.0
s.sort_values(ascending=False, inplace=True)
print(s.tolist(), s.index.tolist())
print(pd.cut(whole, [-5, 0, 10], labels=["low", "high"]).tolist(), pd.qcut(s, 2, labels=False).tolist())
# %%
words = pd.Series([" Oak tree", "elm", "ASH", "12"])
print(words.str.lower().tolist(), words.str.upper().tolist(), words.str.title().tolist())
print(words.str.strip().tolist(), words.str.len().tolist(), words.str.startswith("e").sum())
print(words.str.endswith("H").sum(), words.str.contains("e").sum(), words.str.contains("A|1").sum())
print(words.str.replace("e", "3").tolist(), words.str.split().str[0].tolist(), (words + "!").tolist())
print(words.map({"elm": 1, "ASH": 2}).sum(), words.map(lambda word: len(word)).tolist())
print(whole.apply(lambda x: x // 2).tolist(), words.replace({"elm": "fir"}).tolist())
print(pd.to_numeric(words, errors="coerce").sum())
# %%
days = pd.to_datetime(pd.Series(["2024-03-01 14:00", "2023-12-31 09:30"]))
print(days.dt.year.tolist(), days.dt.month.tolist(), days.dt.day.tolist(), days.dt.hour.tolist())
print(days.dt.quarter.tolist(), days.dt.dayofweek.tolist())
# %%
table = pd.DataFrame({"x": [1, 2, 3], "y": [2.0, 5.0, 3.0]})
print(table.plot("x", "y", figsize=(4, 3)).get_xlim()[0] < 1.5)
table.plot.line()
table.plot.scatter(x="x", y="y")
table.plot.bar(x="x", rot=0)
table.plot.barh()
table.plot.hist(bins=3)
table.plot.box()
table.hist()
table.y.hist(bins=2)
table.to_csv("table.csv", index=False)
print(pd.read_csv("table.csv").values.tolist())
table.hist("y", ax=plt.gca())
whole.loc[whole < 0] = 0
print(whole.tolist())
