// Keys and passwords stay out of the PDF, of code.zip and of starters.
import fs from "node:fs";
import path from "node:path";
import { CODE_FILE, realPath } from "./paths";

const SECRET_NAME = new RegExp(
  [
    /^\.|^id_(rsa|ed25519|ecdsa|dsa)|^kaggle\.json$|\.(pem|key|p12|pfx|jks|env)$/,
    /^(keys?|auth|creds)\.([cm]?[jt]s|json|txt|ya?ml)$/,
    /(^|[._ -])(secrets?|credentials?|passwords?|token|service[._-]?account(key)?)([._ -]|$)/,
    /(^|[._ -])(api|access|private)[._-]?keys?([._ -]|$)/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "i",
);

/** The forms in which the usual services issue keys. */
const ISSUED_KEY =
  /-----BEGIN [A-Z ]*PRIVATE KEY|\b(sk-(?=[\w-]*\d)[\w-]{20}|gh[pousr]_\w{20}|github_pat_\w{20}|hf_[A-Za-z0-9]{30}|AKIA[A-Z0-9]{16}|AIza[\w-]{35}|xox[abprs]-[\w-]{10})/;
/** As in `API_KEY = "…"` and `"password": "…"`. */
const NAMED_KEY =
  /((api|access|private|secret)[_-]?key|secret|passw(or)?d|(api|auth|access|bot|hf|github)[_-]?token)["']?\s*(:\s*string\s*)?[:=]\s*["'`][^\s"'`$]{8,}["'`]/i;
const SETTINGS_FILE = /\.(json|ya?ml|toml|ini|cfg|conf|py|sh)$/i;
/** A larger file is data, in which such text is a record and no key of the user's. */
const MAX_KEY_FILE_BYTES = 50_000;

export function holdsSecret(code: string): boolean {
  return ISSUED_KEY.test(code) || NAMED_KEY.test(code);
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
  const isSettings = CODE_FILE.test(file) || SETTINGS_FILE.test(file);
  return isSettings ? holdsSecret(text) : ISSUED_KEY.test(text);
}
