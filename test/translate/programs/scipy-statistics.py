# numbers only
import numpy as np
from scipy import special, stats

x = np.array([0.5, 1.5, 2.0, 4.0, 7.0])
y = np.array([1.0, 0.2, 2.5, 3.0, 4.5])
print(special.gamma(x), special.gammaln(x), special.erf(x / 4), special.logit(0.2))
print(special.factorial(5), special.comb(30, 12), special.comb(3, 4))
# %%
print(stats.zscore(np.column_stack([x, y])), stats.zscore(x, ddof=1))
print(stats.entropy([3, 0, 1]), stats.entropy(x, base=2))
# %%
line = stats.linregress(x, y)
print(line.slope, line.intercept, line.rvalue, line.pvalue, line.stderr, line[1])
slope, intercept, r, p, error = stats.linregress(y, x)
print(slope, intercept, r, p, error)
# %%
r, p = stats.pearsonr(x, y)
print(r, p, stats.pearsonr(x, y)[0])
test = stats.ttest_1samp(x, 1)
print(test.statistic, test.pvalue)
print(stats.ttest_ind(x, y[:4]).pvalue, stats.ttest_ind(x, y[:4], equal_var=False).pvalue)
