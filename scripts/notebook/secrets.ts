// Keys and passwords stay out of the PDF, of code.zip and of starters.
import fs from "node:fs";
import path from "node:path";
import { type Cell, type CellOutput, type Notebook, sourceOf } from "./notebook";
import { CODE_FILE, realPath } from "./paths";

const anyOf = (flags: string, ...patterns: RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join("|"), flags);

const SECRET_NAME = anyOf(
  "i",
  // Downloaded data sets are kept under .cache.
  /^\.(?!cache$)|^id_(rsa|ed25519|ecdsa|dsa)|^kaggle\.json$|\.(pem|key|p12|pfx|jks|env)$/,
  /^(keys?|auth|creds)\.([cm]?[jt]s|json|txt|ya?ml)$/,
  // token_counts.csv is data.
  /(^|[._ -])token(\.|$)/,
  /(^|[._ -])(secrets?|credentials?|passwords?|service[._-]?account(key)?)([._ -]|$)/,
  /(^|[._ -])(api|access|private)[._-]?keys?([._ -]|$)/,
);

/** The forms in which the usual services issue keys. */
const ISSUED_KEY = anyOf(
  "g",
  /-----BEGIN [A-Z ]*PRIVATE KEY(?:[^]{0,9000}?END [A-Z ]*PRIVATE KEY-----)?/,
  /\b(?:sk-(?=[\w-]*\d)|[sr]k_live_|gsk_|gh[pousr]_|github_pat_|glpat-|KGAT_)[\w-]{20,}/,
  /\b(?:hf_[A-Za-z0-9]{30,}|AKIA[A-Z0-9]{16}|AIza[\w-]{35}|xox[abprs]-[\w-]{10,})/,
  /\beyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]+/,
);
/** As in `API_KEY = "…"` and `"auth_token": "…"`. */
const NAMED_KEY =
  /((?:api|access|auth|bot|github|hf|private|secret)[_-]?(?:key|token)["']?\s*(?::\s*string\s*)?[:=]\s*["'`])[^\s"'`$]{8,}(?=["'`])/gi;
/** These may also be an exercise's own, so they are never changed. */
const LIKELY_KEY = anyOf(
  "i",
  /(secret|passw(or)?d)["']?\s*(:\s*string\s*)?[:=]\s*["'`][^\s"'`$]{8,}["'`]/,
  /\w:\/\/[^\s/:@"'`]+:[^\s/@"'`$]{4,}@/,
);
/** A long run of letters and digits, which no word or file name is. */
const RANDOM_KEY =
  /((key|token|secret)["']?\s*(:\s*string\s*)?[:=]|\bBearer)\s*["'`]?([\w-]{0,12}[_-])?((?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{16}|[\da-f]{8}(-[\da-f]{4}){3})/i;
const UNQUOTED_KEY =
  /^[ \t]*(export )?[\w.-]*((api|access)[_-]?key|secret|passw(or)?d|token)[ \t]*[:=][ \t]*[^\s"'$(),]{8,}[ \t\r]*$/im;
const SETTINGS_FILE =
  /\.(ya?ml|toml|ini|cfg|conf|properties|sh)$|(^|\/)(config|settings|env)(\.txt)?$/i;
/** A larger file is data, in which such text is a record and no key of the user's. */
const MAX_KEY_FILE_BYTES = 50_000;
const REMOVED = "(key removed)";

function withoutKeysIn(text: string): string {
  return text.replace(ISSUED_KEY, REMOVED).replace(NAMED_KEY, `$1${REMOVED}`);
}

const holdsKey = (text: string): boolean => withoutKeysIn(text) !== text || RANDOM_KEY.test(text);

export function holdsSecret(code: string): boolean {
  return holdsKey(code) || LIKELY_KEY.test(code);
}

/** Images are left alone, since their encoding may spell a key's start by chance. */
function outputWithoutKeys(output: CellOutput): CellOutput {
  const clean = (value: unknown): unknown =>
    typeof value === "string" || Array.isArray(value)
      ? withoutKeysIn([value].flat().join(""))
      : value;
  const data = Object.entries(output.data ?? {}).map(([type, value]) => [
    type,
    type.startsWith("text/") ? clean(value) : value,
  ]);
  return {
    ...output,
    text: clean(output.text) as string | undefined,
    evalue: clean(output.evalue) as string | undefined,
    traceback: output.traceback?.map(withoutKeysIn),
    data: output.data && Object.fromEntries(data),
  };
}

/** A notebook for others to see, with a warning for each cell that had a key typed or printed in it. */
export function withoutKeys(
  name: string,
  original: Notebook,
): { notebook: Notebook; warnings: string[] } {
  const warnings: string[] = [];
  const removals = (cell: Cell): number => JSON.stringify(cell).split(REMOVED).length;
  const cells = original.cells.map((cell, k) => {
    const source = withoutKeysIn(sourceOf(cell));
    const cleaned = { ...cell, source, outputs: cell.outputs?.map(outputWithoutKeys) };
    if (removals(cleaned) === removals(cell)) return cell;
    warnings.push(`${name}, cell ${k + 1} holds a key, which others will see as "${REMOVED}".`);
    return cleaned;
  });
  return { notebook: { ...original, cells }, warnings };
}

function hasSecretName(folder: string, file: string): boolean {
  const parts = path.relative(folder, file).split(path.sep);
  return parts.some((part) => part !== ".." && SECRET_NAME.test(part));
}

/**
 * Whether a file, seen from `folder`, is hidden, is named as keys are, or has a key in it. Its
 * `contents` may be in a copy.
 */
export function looksSecret(folder: string, file: string, contents = file): boolean {
  // A link may lead into a hidden folder of data, but not to a key.
  if (hasSecretName(folder, file) || SECRET_NAME.test(path.basename(realPath(file)))) return true;
  if (fs.statSync(contents).size > MAX_KEY_FILE_BYTES) return false;
  const text = fs.readFileSync(contents, "utf8");
  if (SETTINGS_FILE.test(file)) return holdsSecret(text) || UNQUOTED_KEY.test(text);
  if (CODE_FILE.test(file) || /\.(json|py)$/i.test(file)) return holdsSecret(text);
  // In a corpus, such as of emails, only a line of its own can be a setting.
  return text.search(ISSUED_KEY) >= 0 || (RANDOM_KEY.test(text) && UNQUOTED_KEY.test(text));
}
