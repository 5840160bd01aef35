export { format } from "./format";
export { print } from "./print";
export { Counter, DefaultMap, mostCommon, popEntry, TupleMap } from "./maps";
export { float, floorDivide, round } from "./numbers";
export { random } from "./random";
export { combinations, equals, product, sorted, type SortOptions, zip } from "./sequences";
export { csvRows, readLines, str } from "./text";
