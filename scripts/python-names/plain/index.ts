// The names of Python itself and of its standard library.
import type { Names } from "../entry";
import { BUILTINS } from "./builtins";
import { CONTAINERS } from "./containers";
import { FILES } from "./files";
import { LIBRARY } from "./library";
import { PATTERNS } from "./patterns";

export const PYTHON: Names = {
  entries: [...BUILTINS, ...CONTAINERS, ...LIBRARY, ...FILES, ...PATTERNS],
  classes: {
    File: { type: "string", extends: "Opened" },
    Lines: { extends: "Opened" },
    Writer: { extends: "Opened" },
    Pattern: { type: "RegExp" },
    datetime: { type: "number" },
    timedelta: { type: "number" },
  },
  aliases: {
    "builtins.xrange": "builtins.range",
    "IPython.display.display": "builtins.display",
    "tqdm.auto.tqdm": "tqdm.tqdm",
    "tqdm.notebook.tqdm": "tqdm.tqdm",
    "imageio.v2.imread": "imageio.imread",
    "skimage.io.imread": "imageio.imread",
    "time.process_time": "time.perf_counter",
    "os.path.isfile": "os.path.exists",
    "timeit.default_timer": "time.perf_counter",
  },
};
