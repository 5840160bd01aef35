// The names of matplotlib.
import type { Names } from "./entry";

export const MATPLOTLIB: Names = { entries: [] };
