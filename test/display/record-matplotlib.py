"""Records what matplotlib makes of matplotlib-cases.txt, in matplotlib-answers.json."""

import json
import re
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

HERE = Path(__file__).parent


def snake_case(name):
    return re.sub("[A-Z]", lambda letter: "_" + letter[0].lower(), name)


def answer(line):
    calls, _, points = line.partition(" @ ")
    found = {}
    for name, written in re.findall(r"(\w+)\((.*?)\)", calls):
        args = json.loads(f"[{written}]")
        options = args.pop() if args and isinstance(args[-1], dict) else {}
        keywords = {snake_case(key): value for key, value in options.items()}
        result = getattr(plt, snake_case(name))(*args, **keywords)
        if name == "hist":
            found["numbers"] = [*np.ravel(result[0]), *result[1]]
        if name.startswith("contour"):
            found["numbers"] = list(map(float, result.levels))
    plt.gcf().canvas.draw()
    pixels = np.asarray(plt.gcf().canvas.buffer_rgba())
    places = [plt.gca().transData.transform(point) for point in json.loads(points or "[]")]
    found["colours"] = [pixels[-int(y) - 1, int(x), :3].tolist() for x, y in places]
    found["limits"] = list(plt.axis())
    plt.close()
    return found


plt.switch_backend("agg")
lines = (HERE / "matplotlib-cases.txt").read_text().splitlines()[1:]
answers = ",\n".join(json.dumps(answer(line)) for line in lines)
(HERE / "matplotlib-answers.json").write_text(f"[\n{answers}\n]\n")
