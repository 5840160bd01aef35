// The names of Python itself and of its standard library.
import type { Names } from "../entry";
import { BUILTINS } from "./builtins";
import { CONTAINERS } from "./containers";
import { LIBRARY } from "./library";

export const PYTHON: Names = {
  entries: [...BUILTINS, ...CONTAINERS, ...LIBRARY],
  classes: {
    File: { type: "string" },
    datetime: { type: "number" },
    timedelta: { type: "number" },
  },
  aliases: {
    "builtins.xrange": "builtins.range",
    "IPython.display.display": "builtins.display",
    "tqdm.auto.tqdm": "tqdm.tqdm",
    "tqdm.notebook.tqdm": "tqdm.tqdm",
    "os.path.isfile": "os.path.exists",
    "timeit.default_timer": "time.perf_counter",
  },
};
