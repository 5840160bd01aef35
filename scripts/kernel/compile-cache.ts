// Node's cache of compiled code, which halves the time that TypeScript takes to load. It must be on
// before that is imported.
import { enableCompileCache, flushCompileCache } from "node:module";
import path from "node:path";

enableCompileCache(path.join(__dirname, "../../.compile-cache"));

/** Node would write it at its exit, but a headless kernel is killed. */
export const saveCompileCache = flushCompileCache;
