// The user's credential files, and the secret values in them.
import fs from "node:fs";
import path from "node:path";
import { parseEnv } from "node:util";
import { ancestorsOf, isFile, realPath } from "./paths";

const ENV_FILE = /^\.env(\.|$)(?!example$|sample$|template$)|.\.env$/i;
/** Whole names, as the usual tools and guides write them. A word in a name says nothing. */
const CREDENTIAL_FILES = [
  ENV_FILE,
  /^id_(rsa|dsa|ecdsa|ed25519)$|\.(p12|pfx|jks)$|^_netrc$/i,
  /^(kaggle|token|client_secrets?(_.*)?|service[_-]?account([_-]?key)?)\.json$/i,
  /^(credentials|secrets)(\.(json|toml|ya?ml))?$/i,
  /^(api[_-]?key|(hf|access)[_-]token)(\.(txt|json))?$|^token$/i,
];
/** Downloaded data sets are kept under .cache. */
const HIDDEN = /^\.(?!\.$|cache$)/;
const SECRET_NAME = /key|token|secret|pass|pwd|auth(?!or)|credential/i;

/** A larger file holds data, not settings. */
const MAX_SETTINGS_BYTES = 100_000;
/** Shorter values, such as "true" or "cuda", appear in any homework by chance. */
const SHORTEST = { underSecretName: 6, otherwise: 12 };

function settingsIn(file: string): string {
  const isSmall = isFile(file) && fs.statSync(file).size <= MAX_SETTINGS_BYTES;
  return isSmall ? fs.readFileSync(file, "utf8") : "";
}

function isWellKnown(file: string): boolean {
  const name = path.basename(file);
  if (/\.(pem|key)$/i.test(name)) return settingsIn(file).includes("PRIVATE KEY-----");
  return CREDENTIAL_FILES.some((pattern) => pattern.test(name));
}

/** Whether a file, seen from `folder`, is hidden or is a well-known place for credentials. */
export function isCredentialFile(folder: string, file: string): boolean {
  const parts = path.relative(folder, file).split(path.sep);
  // A link may lead into a hidden folder of data, but not to a credential file.
  const target = realPath(file);
  return (
    [...parts, path.basename(target)].some((part) => HIDDEN.test(part)) ||
    [file, target].some(isWellKnown)
  );
}

/** Each name with its value. A file that holds one bare word has that as its key. */
function entriesOf(file: string): [name: string, value: string][] {
  const text = settingsIn(file).trim();
  if (isWellKnown(file) && /^[^\s=:{]+=*$/.test(text)) return [["key", text]];
  if (ENV_FILE.test(path.basename(file)))
    return Object.entries(parseEnv(text) as Record<string, string>);
  // JSON, YAML, TOML, INI and .netrc.
  const pairs =
    /\b([\w.-]{1,80}(?=["']?[ \t]*[:=])|password )["']?[ \t]*[:=]?[ \t]*(?:"([^"\n]+)"|'([^'\n]+)'|([^\s,{}[\]"']+))/g;
  return [...text.matchAll(pairs)]
    .map(([, name, ...values]): [string, string] => [name, values.find(Boolean)!])
    .filter(([name]) => SECRET_NAME.test(name));
}

/**
 * The values that must not be handed in, each with its origin in words. They come from the
 * credential files in the assignment's folder, the .env files above it, and the files in `used`.
 */
export function secretValues(folder: string, used: string[] = []): Map<string, string> {
  const beside = fs.readdirSync(folder).map((name) => path.join(folder, name));
  const files = new Set([
    ...beside.filter(isWellKnown),
    ...ancestorsOf(folder).map((above) => path.join(above, ".env")),
    ...used.filter((file) => isCredentialFile(folder, file)),
  ]);
  const values = new Map<string, string>();
  for (const file of files) {
    for (const [name, value] of entriesOf(file)) {
      const isSecret = SECRET_NAME.test(name)
        ? value.length >= SHORTEST.underSecretName
        : value.length >= SHORTEST.otherwise && Number.isNaN(Number(value));
      const isPath = value.includes("/") && fs.existsSync(path.resolve(folder, value));
      if (isSecret && !isPath)
        values.set(value, `the value of ${name} in ${path.relative(folder, file)}`);
    }
  }
  return values;
}
