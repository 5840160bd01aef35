import { checkingCalls } from "./array/calls";
import * as functions from "./np";

/** NumPy's functions, with their names in camel case. */
export const np = checkingCalls(functions);

export * from "./array";
export * from "./python";
export * from "./scipy";
export * as stats from "./stats";
export * from "./optimize";
export * from "./models";
export * from "./preprocess";
export * from "./evaluate";
export * from "./data";
export * from "./display";
export * from "./courses";
export { progress } from "./core/progress";
export type { DataSource } from "./core/host";
