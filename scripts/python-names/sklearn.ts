// The names of scikit-learn.
import type { Names } from "./entry";

export const SKLEARN: Names = { entries: [] };
