export {
  barChart,
  type ChartOptions,
  lineChart,
  type LineOptions,
  logLogChart,
  scatterChart,
  type ScatterOptions,
} from "./charts";
export { check, checkClose, checkEqual, unanswered } from "./checks";
export { formatNumber, percent } from "./format";
export { handIn } from "./hand-in";
export { type ImageOptions, showImage, showImages } from "./images";
export { md } from "./prose";
export type { Rows } from "./rows";
export { showConfusionMatrix, showTable, type ShowTableOptions } from "./table";
export { showTree, type TreeDiagramOptions } from "./tree-diagram";
export { chart, type ChartSpec } from "./vega";
export { checkGradient } from "./check-gradient";
