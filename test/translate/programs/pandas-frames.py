import numpy as np
import pandas as pd

garden = pd.read_csv("garden.csv")
print(garden.shape, len(garden), garden.size, garden.ndim, garden.empty)
print(garden.columns.tolist(), garden.keys().to_list(), [name for name in garden])
print(garden["plant"].nunique(), garden.height.isna().sum(), garden["watered"].sum())
print(garden.iloc[:, 4].tolist(), "bed" in garden, len(garden.dtypes))
# %%
bare = pd.read_csv("garden.csv", header=None, skiprows=1, nrows=4, na_values="?")
print(bare[4].tolist(), bare[1].isnull().sum(), bare[[3, 4]].notnull().values.sum())
print(pd.read_csv("garden.csv", usecols=[4], skiprows=1, names=["n"]).n.tolist())
indexed = pd.read_table("garden.csv", sep=",", index_col=0)
print(indexed.shape, indexed.index.tolist())
# %%
df = pd.DataFrame({"a": [3, 1, 2, 2], "b": [0.5, np.nan, 2.5, 4.0], "c": ["x", "y", "x", "z"]})
numbers = df[["a", "b"]]
print(df.head(2).a.tolist(), df.tail(1).a.tolist(), df[1:3].a.tolist(), df[df.a > 1].shape)
print(df.sample(2, random_state=1).index.tolist(), df.sample(frac=0.5, random_state=2).a.tolist())
print(numbers.mean().tolist(), numbers.sum(axis=1).tolist(), numbers.std().tolist())
print(numbers.var(ddof=0).tolist(), numbers.median().tolist(), numbers.count().tolist())
print(numbers.min().tolist(), df.max(numeric_only=True).tolist(), numbers.skew().tolist())
print(numbers.idxmax().tolist(), numbers.idxmin().tolist(), numbers.quantile(0.25).tolist())
print(numbers.notna().all().tolist(), numbers.isna().any().tolist())
print(numbers.describe().values.tolist(), df.describe(include="all").shape)
print(numbers.corr().values.tolist(), numbers.cov().to_numpy().tolist())
print(numbers.T.shape, numbers.transpose().shape, np.array(numbers.fillna(0)).tolist())
print(numbers.cumsum().a.tolist(), numbers.div(numbers.a, axis=0).b.tolist())
print(((numbers - numbers.mean()) / numbers.std()).a.tolist(), df.equals(df.copy()))
# %%
print(df.loc[1, "a"], df.at[2, "b"], df.loc[1:2, "a"].tolist(), df.loc[df.c == "x", ["a"]].shape)
print(df.loc[:, "a":"b"].shape, df.iloc[-1, 0], df.iloc[1:, :2].shape, df.iloc[[0, 2]].a.tolist())
for label, row in df.iterrows():
    print(row["a"] * 2, row.c)
print(df.apply(lambda one: one["a"] + 1, axis=1).tolist())
print(numbers.apply(lambda column: column.max() - column.min()).tolist())
# %%
print(df.drop("c", axis=1).shape, df.drop(columns=["a", "b"]).shape, df.drop([0, 1]).a.tolist())
print(df.rename(columns={"a": "k"}).k.tolist(), df.set_index("c").index.tolist())
print(df.dropna().shape, df.dropna(axis=1).shape, df.drop_duplicates("a").shape)
print(df.sort_values("a", ascending=False).a.tolist(), df.sort_index(ascending=False).a.tolist())
print(df[df.a < 3].reset_index().shape, df[df.a < 3].reset_index(drop=True).index.tolist())
print(df.nlargest(1, "b").a.tolist(), df.nsmallest(1, "b").a.tolist(), df.reindex([3, 0]).a.tolist())
print(df.select_dtypes("number").shape, df.value_counts("c").tolist(), df.duplicated().sum())
print(df.assign(d=df.a * 2, e=1).d.tolist(), df.replace("x", "w").c.tolist())
# %%
edited = df.copy()
edited["d"] = edited.a / 2
edited["size"] = 7
edited.a = edited.a + 10
edited.loc[edited.a > 12, "b"] = -1
edited[["p", "q"]] = np.ones((4, 2))
edited.insert(0, "first", [9, 8, 7, 6])
del edited["p"]
print(edited.pop("q").tolist(), edited.columns.tolist(), edited.b.tolist(), edited["size"].sum())
edited.drop(columns="size", inplace=True)
edited.rename(columns={"d": "half"}, inplace=True)
edited.replace("z", "y", inplace=True)
edited.sort_values("first", inplace=True)
edited.drop_duplicates("c", inplace=True)
edited.dropna(inplace=True)
edited.fillna({"b": 0}, inplace=True)
edited.sort_index(inplace=True)
edited.reset_index(drop=True, inplace=True)
edited.set_index("c", inplace=True)
edited.columns = ["one", "two", "three", "four"]
edited.index = ["r", "s"]
print(edited.values.tolist(), edited.index.tolist(), edited.two.tolist())
# %%
groups = df.groupby("c")
print(groups["a"].sum().tolist(), groups.a.mean().tolist(), groups[["a", "b"]].max().values.tolist())
print(groups.size().tolist(), groups.b.count().tolist(), groups.a.nunique().tolist())
print(groups.a.median().tolist(), groups.a.min().tolist(), groups.a.std().tolist())
print(groups.a.idxmax().tolist(), groups.a.idxmin().tolist(), groups.a.first().tolist())
print((df.a > 2).groupby(df.c).any().tolist(), (df.a > 1).groupby(df.c).all().tolist())
print(groups.head(1).shape, groups.sample(1, random_state=0).shape, groups.get_group("x").a.tolist())
print([len(part) for key, part in groups], groups.agg({"a": "sum"}).a.tolist())
print(groups.a.agg("max").tolist(), groups.a.agg(["min", "max"]).values.tolist())
print(groups.a.transform("mean").tolist(), groups.a.value_counts().sum(), groups.a.describe().shape)
print(df.groupby(["c", "a"]).size().unstack(fill_value=0).values.tolist())
# %%
other = pd.DataFrame([["x", 10], ["y", 20]], columns=["c", "price"])
print(pd.merge(df, other, on="c").price.tolist(), df.merge(other, how="left").price.tolist())
print(pd.concat([df, df], ignore_index=True).shape, pd.concat([df, numbers.a.rename("d")], axis=1).shape)
print(df.join(other.price).price.tolist(), pd.get_dummies(df, drop_first=True).columns.tolist())
print(pd.crosstab(df.c, df.a).values.tolist(), df.melt("c", ["a", "b"]).shape)
print(df.pivot_table(values="a", index="c", aggfunc="sum").values.tolist())
print(df.pivot(index="c", columns="a", values="b").shape, pd.DataFrame(df.a).shape)
print(pd.DataFrame(np.eye(2), columns=["u", "v"]).v.tolist(), pd.DataFrame(df).shape)
print(pd.DataFrame(np.arange(3))[0].tolist())
# %%
names = df.columns
print(len(names), names.size, names.shape, names[1], names[-1], "b" in names, names[1:].tolist())
print([name for name in names], names.values.ravel().tolist(), names[names != "b"].tolist())
print((names == "b").sum(), names.isin(["a", "c"]).sum(), names.drop("a").tolist())
print(names.str.lower().tolist(), names.str.strip().tolist(), np.sum(df.index))
print(np.unique(df.c.values).tolist(), np.unique(df.c).tolist(), np.array(df.c).tolist())
# %%
wide = pd.DataFrame(np.arange(6).reshape(3, 2), columns=[f"x{k}" for k in range(2)])
wide["code"] = [1, 0, 1]
kinds = np.array(["low", "high"])
print(wide.code.apply(lambda code: kinds[code]).tolist(), wide.dot(np.ones(3)).tolist())
print(np.where(wide.x0.values > 1, "big", "small").tolist(), names[df.isna().any()].tolist())
print(wide.add(1).sub(2).mul(3).values.tolist(), groups.filter(lambda part: len(part) > 1).a.tolist())
print(np.sqrt(numbers).mean().tolist(), np.std(numbers, axis=0).tolist())
print(df.groupby("a").sample(frac=0.5, random_state=3).index.tolist())
print(groups.agg(most=("a", "max")).most.tolist())
# %%
df.info()
print(np.sum(numbers))  # declined
print(np.maximum(df.a, 2).std())  # declined
print(df.values)  # declined
print(df.dtypes == "object")  # declined
print(df.c.str.contains("x.").sum())  # declined
df.b.fillna(0, inplace=True)  # declined
