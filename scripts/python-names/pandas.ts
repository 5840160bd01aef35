// The names of pandas.
import type { Names } from "./entry";

export const PANDAS: Names = { entries: [] };
