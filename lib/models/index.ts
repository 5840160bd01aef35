export * from "./linear";
export * from "./trees";
