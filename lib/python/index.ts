export { format } from "./format";
export { print } from "./print";
export { Counter, DefaultMap, mostCommon } from "./maps";
export { float, floorDivide, round } from "./numbers";
export { random } from "./random";
export { combinations, equals, product, sorted, type SortOptions, zip } from "./sequences";
export { readLines, readText, str } from "./text";
