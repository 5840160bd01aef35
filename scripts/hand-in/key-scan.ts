// Looks for real keys in what is about to be shared. Nothing is changed: a key stops the command.
import { createHash } from "node:crypto";
import { Failure } from "../errors";
import { DETAILS_FILE } from "../notebook/assignment";
import { type Notebook, sourceOf } from "../notebook/notebook";
import { indent } from "../report";

/** Something that others will see. A file's `place` is its name. */
export interface Shared {
  place: string;
  content: string | Buffer;
}

interface Match {
  value: string;
  index: number;
  description: string;
}

/** Keys that students often have, and for which secretlint's recommended rules do not look. */
const OTHER_KEYS = {
  "a Google API key": /\bAIza[\w-]{35}(?![\w-])/g,
  "a Kaggle token": /\bKGAT_\w{20,}/g,
  "an AWS access key": /\bAKIA[A-Z2-7]{16}\b/g,
};

const CHUNK = 2 ** 20;
/** Chunks overlap by the length of the longest key, a private key in PEM form. */
const OVERLAP = 12_000;
/** Every issued key has this, and numeric or binary data seldom does, so that is skipped quickly. */
const MAY_HOLD_KEY = /[A-Za-z]{2}[!-~]{14}/;
const MOST_LISTED = 20;

async function issuedKeysIn(content: string): Promise<Match[]> {
  if (!MAY_HOLD_KEY.test(content)) return [];
  const { lintSource } = await import("@secretlint/core");
  const { creator } = await import("@secretlint/secretlint-rule-preset-recommend");
  const { messages } = await lintSource({
    source: { content, filePath: "text", contentType: "text" },
    options: { config: { rules: [{ id: creator.meta.id, rule: creator }] } },
  });
  const known = messages.map(({ range: [index, end], messageId }) => ({
    value: content.slice(index, end),
    index,
    description: `a key (${messageId})`,
  }));
  const others = Object.entries(OTHER_KEYS).flatMap(([description, pattern]) =>
    [...content.matchAll(pattern)].map(({ 0: value, index }) => ({ value, index, description })),
  );
  return [...known, ...others];
}

async function keysIn(content: string | Buffer, secrets: Map<string, string>): Promise<Match[]> {
  const matches = [...secrets]
    .map(([value, description]) => ({ value, index: content.indexOf(value), description }))
    .filter(({ index }) => index >= 0);
  for (let start = 0; start < content.length; start += CHUNK) {
    const end = start + CHUNK + OVERLAP;
    const text =
      typeof content === "string"
        ? content.slice(start, end)
        : content.toString("latin1", start, end);
    for (const match of await issuedKeysIn(text))
      if (match.index < CHUNK) matches.push({ ...match, index: start + match.index });
  }
  return matches;
}

function lineAt(content: string | Buffer, index: number): number {
  let line = 1;
  for (let at = content.indexOf("\n"); at >= 0 && at < index; at = content.indexOf("\n", at + 1))
    line++;
  return line;
}

/** All the text in a piece of JSON. A notebook stores a long text as the list of its lines. */
function textsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  if (typeof value !== "object" || value === null) return [];
  if (Array.isArray(value) && value.every((line) => typeof line === "string"))
    return [value.join(""), ...value];
  // A picture's base 64 could spell a key by chance.
  return Object.entries(value)
    .filter(([key]) => !/^image\/(?!svg)/.test(key))
    .flatMap(([key, entry]) => [key, ...textsIn(entry)]);
}

const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

/** The text as stored, and then as it reads without the escapes of Markdown, HTML and SVG. */
function withUnescaped(text: string): string {
  const unescaped = text
    .replace(/\\([!-/:-@[-`{-~])/g, "$1")
    .replace(/&#(\d{1,5});/g, (_, code) => String.fromCharCode(Number(code)))
    .replace(/&(\w+);/g, (entity, name) => ENTITIES[name] ?? entity);
  return unescaped === text ? text : `${text}\n${unescaped}`;
}

/** Each cell's source and outputs, and the notebook's metadata. */
export function sharedIn(name: string, { cells, metadata }: Notebook): Shared[] {
  const asText = (value: unknown): string => withUnescaped(textsIn(value).join("\n"));
  return [
    ...cells.flatMap((cell, k) => [
      {
        place: `${name}, cell ${k + 1}`,
        content: asText([sourceOf(cell), cell.metadata, cell.attachments]),
      },
      { place: `${name}, the output of cell ${k + 1}`, content: asText(cell.outputs) },
    ]),
    { place: `${name}, its metadata`, content: asText(metadata) },
  ];
}

/** Names a key without giving it away. */
const idOf = (value: string): string =>
  createHash("sha256").update(value).digest("hex").slice(0, 8);

/**
 * Throws if anything holds an issued key or one of the user's `secrets`. `allowed` has the false
 * alarms: the ids that the error gives, and the names of files.
 */
export async function refuseKeys(
  shared: Shared[],
  secrets: Map<string, string>,
  allowed: string[] = [],
): Promise<void> {
  const found: string[] = [];
  for (const { place, content } of shared.filter(({ place }) => !allowed.includes(place))) {
    const seen = new Set(allowed);
    for (const { value, index, description } of await keysIn(content, secrets)) {
      const id = idOf(value);
      if (seen.has(id) || found.length > MOST_LISTED) continue;
      seen.add(id);
      const line = typeof content === "string" ? "" : `, line ${lineAt(content, index)}`;
      found.push(`${place}${line}: ${description}, with the id "${id}"`);
    }
  }
  if (found.length === 0) return;
  if (found.length > MOST_LISTED) found[MOST_LISTED] = "and more";
  throw new Failure(
    `others would see a key or password.\n${indent(found.join("\n"), 2)}\n` +
      "Keep a real key in a .env file, and do not print it. For a false alarm, add its id or " +
      `its file's name to the list "notSecret" in ${DETAILS_FILE}.`,
  );
}
