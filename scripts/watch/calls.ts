// The calls through which a program reaches files: Node's fs, its module loader, native addons
// such as polars, and other programs.
import childProcess from "node:child_process";
import fs from "node:fs";
import nodeModule from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";
import type { FileUse } from "../../lib/core/host";
import { recordFact } from "../kernel/facts";
import { isFile, isFolder } from "../notebook/paths";

/** An update reads a file, and may then change it. */
export type Use = FileUse["kind"] | "update";
/** Is told of a use before it happens, and gives the path to use. */
export type Watcher = (use: Use, place: string) => string;

/** What each function of fs does with its first arguments. */
const FS_CALLS: Record<string, Use[]> = {
  readFile: ["read"],
  createReadStream: ["read"],
  openAsBlob: ["read"],
  open: ["read"],
  copyFile: ["read", "write"],
  cp: ["read", "write"],
  link: ["read", "write"],
  rename: ["update", "write"],
  truncate: ["update"],
  writeFile: ["write"],
  createWriteStream: ["write"],
  appendFile: ["append"],
  mkdir: ["append"],
  rm: ["write"],
  unlink: ["write"],
  readdir: ["list"],
  opendir: ["list"],
  access: ["look"],
  exists: ["look"],
  lstat: ["look"],
  realpath: ["look"],
  stat: ["look"],
};
const PROGRAM_CALLS = ["exec", "execFile", "fork", "spawn"];
/** These addons are called too often to be watched for nothing. */
const OPENS_NO_FILE = /\/(zeromq|tfjs-node|resvg-js[\w-]*)\//;
const SCRIPT = /\.(sh|py|r|pl|rb|awk)$/i;
/** As `*.csv` and `data/*` are. A lone star may be a product or a query's. */
const FILE_PATTERN = /^[\w./-]*\*[\w-]*\.\w+$|^[\w./-]*\w\/[\w-]*\*$/;

let isWatching = false;

/** Lets `before` see and change the arguments of a function or a class, if there is one. */
function intercept(owner: object, name: string, before: (args: unknown[]) => void): void {
  const original = Object.getOwnPropertyDescriptor(owner, name)?.value;
  if (typeof original !== "function") return;
  const watched: object = new Proxy(original, {
    apply: (target, self, args) => Reflect.apply(target, self, seen(args)),
    construct: (target, args, actual) =>
      Reflect.construct(target, seen(args), actual === watched ? target : actual),
  });
  function seen(args: unknown[]): unknown[] {
    unwatched(() => before(args));
    return args;
  }
  Reflect.set(owner, name, watched);
}

/** The watcher's own use of fs is none of the user's. */
function unwatched(work: () => void): void {
  if (isWatching) return;
  isWatching = true;
  try {
    work();
  } catch {
    // The call itself will fail on a path that cannot be looked at, and say why.
  } finally {
    isWatching = false;
  }
}

function pathIn(argument: unknown): string | undefined {
  if (argument instanceof URL) return fileURLToPath(argument);
  return typeof argument === "string" || Buffer.isBuffer(argument) ? `${argument}` : undefined;
}

function useByFlag(flag: unknown): Use | undefined {
  if (typeof flag === "number")
    return flag & fs.constants.O_TRUNC ? "write" : flag & 3 ? "update" : "read";
  if (typeof flag !== "string") return undefined;
  if (flag.includes("w")) return "write";
  return flag.includes("+") ? "update" : flag.includes("a") ? "append" : "read";
}

function watchFs(watcher: Watcher): void {
  for (const [name, uses] of Object.entries(FS_CALLS)) {
    const before = (args: unknown[]): void => {
      const options = args[name.endsWith("File") && uses[0] !== "read" ? 2 : 1];
      const { flag, flags, recursive } = Object(options);
      const flagged = useByFlag(name === "open" ? options : (flag ?? flags));
      uses.forEach((use, k) => {
        const given = pathIn(args[k]);
        const place = given && watcher(flagged ?? use, given);
        if (place && place !== given) args[k] = place;
        if (place && use === "list" && recursive) {
          for (const inner of fs.readdirSync(place, { recursive, encoding: "utf8" }))
            if (isFolder(path.join(place, inner))) watcher(use, path.join(given, inner));
        }
      });
    };
    intercept(fs, name, before);
    intercept(fs, `${name}Sync`, before);
    intercept(fs.promises, name, before);
    if (name === "readFile") intercept(process, "loadEnvFile", before);
  }
}

/** Replaces each string among some arguments, and in their short lists and plain objects. */
function replaceStrings(holder: unknown, replace: (text: string) => string, depth = 4): void {
  const isOpen = Array.isArray(holder) ? holder.length <= 1000 : holder?.constructor === Object;
  if (!isOpen || depth === 0) return;
  for (const [key, value] of Object.entries(holder as object)) {
    const replacement = typeof value === "string" ? replace(value) : value;
    if (Object.is(replacement, value)) replaceStrings(value, replace, depth - 1);
    else Reflect.set(holder as object, key, replacement);
  }
}

/** Polars names what each call does. Its readers take a file, a folder or a pattern such as `*.csv`. */
function watchPolars(owner: object, name: string, watcher: Watcher): void {
  const use = /^(read|scan)/.test(name) ? "read" : /^(write|sink)/.test(name) && "write";
  if (!use) return;
  function see(given: string): string {
    if (use === "write" || !/[*?[]/.test(given)) return watcher(use as Use, given);
    const [, start, pattern] = /^((?:[^*?[]*\/)?)(.*)$/s.exec(given)!;
    const place = watcher("list", start || ".");
    for (const match of fs.globSync(pattern, { cwd: place })) watcher("read", start + match);
    return path.join(place, pattern);
  }
  intercept(owner, name, (args) => {
    if (typeof args[0] === "string") args[0] = see(args[0]);
    else if (Array.isArray(args[0])) args[0] = args[0].map(see);
  });
}

/** Other native code may do anything with a file whose name it is given. */
function watchNative(owner: object, name: string, watcher: Watcher): void {
  function see(given: string): string {
    const place = path.isAbsolute(given) || isFile(given) ? watcher("look", given) : given;
    return isFile(place) ? watcher("update", given) : place;
  }
  intercept(owner, name, (args) => replaceStrings(args, see));
}

function watchAddons(watcher: Watcher): void {
  const { dlopen } = process;
  process.dlopen = (module, file, ...flags) => {
    dlopen.call(process, module, file, ...flags);
    if (OPENS_NO_FILE.test(file)) return;
    const isPolars = path.basename(file).startsWith("nodejs-polars");
    const { exports } = module as { exports: object };
    const prototypes = Object.values(exports).flatMap((value) => value?.prototype ?? []);
    for (const owner of [...prototypes, exports]) {
      for (const name of Object.getOwnPropertyNames(owner))
        if (name !== "constructor") (isPolars ? watchPolars : watchNative)(owner, name, watcher);
    }
  };
}

/** Another program cannot be watched, so each file that its command or its script names counts. */
function watchPrograms(watcher: Watcher): void {
  function see(command: string, start: string, inScript: boolean): void {
    const from = (folder: string, word: string): string =>
      path.isAbsolute(word) ? word : path.join(folder, word);
    const quoted = Array.from(command.matchAll(/"([^"\n]+)"|'([^'\n]+)'/g), (m) => m[1] ?? m[2]);
    const bare = command.split(/(?<!\\)\s|["'=<>|;&(),]/).map((word) => word.replace(/\\ /g, " "));
    const [, ...afterArrows] = command.split(/(?<!>)>(?!>)\s*/);
    const [, entered = "."] = /\bcd +([^\s;&]+)/.exec(command) ?? [];
    for (const folder of new Set([start, from(start, entered)])) {
      const targets = afterArrows.map((rest) => from(folder, rest.split(/[\s;|&]/)[0]));
      for (const target of targets.filter(isFile)) watcher("write", target);
      const matches = bare
        .filter((word) => FILE_PATTERN.test(word))
        .flatMap((pattern) => fs.globSync(pattern, { cwd: folder }));
      for (const word of new Set([command, ...quoted, ...bare, ...matches])) {
        const file = from(folder, word);
        if (!isFile(file) || targets.includes(file)) continue;
        watcher("update", file);
        if (!inScript && SCRIPT.test(file)) see(fs.readFileSync(file, "utf8"), folder, true);
      }
    }
  }
  for (const name of PROGRAM_CALLS.flatMap((call) => [call, `${call}Sync`])) {
    intercept(childProcess, name, ([command, args, options]) => {
      // An installed program, named by its whole path, is no file of the user's.
      const isInstalled = /\/s?bin\/[^/\s]+$/.test(`${command}`) && path.isAbsolute(`${command}`);
      const words = [isInstalled ? [] : [command], Array.isArray(args) ? args : []].flat();
      const folder = pathIn(Object(args).cwd ?? Object(options).cwd) ?? ".";
      recordFact({ kind: "program" });
      for (const word of words) see(`${word}`, folder, false);
    });
  }
}

function watchModules(watcher: Watcher): void {
  let watchesSqlite = false;
  nodeModule.registerHooks({
    resolve(specifier, context, next) {
      const found = next(specifier, context);
      if (found.url.startsWith("file:")) unwatched(() => watcher("read", fileURLToPath(found.url)));
      // Loading it prints a warning, so it is watched only once it is wanted.
      if (specifier === "node:sqlite" && !watchesSqlite) {
        watchesSqlite = true;
        watchNative(process.getBuiltinModule("node:sqlite"), "DatabaseSync", watcher);
        nodeModule.syncBuiltinESMExports();
      }
      return found;
    },
  });
}

export function watchCalls(watcher: Watcher): void {
  for (const watch of [watchFs, watchAddons, watchPrograms, watchModules]) watch(watcher);
}
