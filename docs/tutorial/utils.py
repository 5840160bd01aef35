import numpy as np


def load_bikes():
    """Returns each day's temperature and its number of rentals."""
    data = np.loadtxt("bikes.csv", delimiter=",", skiprows=1)
    return data[:, 0], data[:, 1]


def add_intercept(x):
    """Returns the design matrix: a column of ones, and then x in standard units."""
    return np.column_stack([np.ones(len(x)), (x - x.mean()) / x.std()])
