// The names of pandas. frames/kinds.ts says what is known about frames and series.
import type { Names } from "./entry";
import { FRAME } from "./frames/frame";
import { GROUPS } from "./frames/groups";
import { INDEXING } from "./frames/indexing";
import { LABELS } from "./frames/labels";
import { MAKING } from "./frames/making";
import { NUMPY_ON_TABLES } from "./frames/numpy";
import { PLOTS } from "./frames/plots";
import { SERIES } from "./frames/series";
import { SHARED } from "./frames/shared";

export const PANDAS: Names = {
  entries: [
    ...MAKING,
    ...SHARED,
    ...FRAME,
    ...SERIES,
    ...INDEXING,
    ...GROUPS,
    ...LABELS,
    ...PLOTS,
    ...NUMPY_ON_TABLES,
  ],
  classes: {
    DataFrame: { type: "DataFrame", extends: "Table" },
    Series: { type: "Series", extends: "Table" },
    Labels: { type: "any[]" },
    FrameGroups: { extends: "Groups" },
    SeriesGroups: { extends: "Groups" },
  },
  aliases: { "pandas.DataFrame.from_dict": "pandas.DataFrame" },
};
