export * from "./numeric";
export * from "./linear";
export * from "./trees";
export * from "./evaluate";
export * from "./data";
export * from "./display";
export { progress } from "./progress";
export type { DataSource } from "./host";
