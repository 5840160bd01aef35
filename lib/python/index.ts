export { format } from "./format";
export { print } from "./print";
