export * from "./array";
export * from "./models";
export * from "./preprocess";
export * from "./evaluate";
export * from "./data";
export * from "./display";
export * from "./courses";
export { progress } from "./core/progress";
export type { DataSource } from "./core/host";
