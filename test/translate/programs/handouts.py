import argparse

parser = argparse.ArgumentParser(description="Fits a line.")
parser.add_argument("-n", "--n-steps", type=int, default=3, help="How many steps to take.")
parser.add_argument("--quiet", action="store_true")
arguments = parser.parse_args([])
print(arguments.n_steps * 2, arguments.quiet)
