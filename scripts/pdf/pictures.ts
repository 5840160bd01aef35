// Pictures for the PDF. Typst may read only its scratch folder, so each is copied there.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { unescape } from "node:querystring";
import { isFile } from "../notebook/paths";
import type { Place } from "./problems";

export const PICTURE_TYPES = [
  "image/svg+xml",
  "image/png",
  "image/jpeg",
  "image/gif",
  "image/webp",
];

const SIGNATURES = {
  png: /^\x89PNG/,
  jpg: /^\xff\xd8\xff/,
  gif: /^GIF8/,
  webp: /^RIFF....WEBP/s,
  svg: /^(\xef\xbb\xbf)?\s*(<[?!].*?)?<svg/s,
};

/** A picture as a notebook stores it: an SVG mostly as text, and all else in base 64. */
export function decodePicture(stored: unknown): Buffer {
  const text = [stored].flat().join("");
  return Buffer.from(text, text.trimStart().startsWith("<") ? "utf8" : "base64");
}

export class Pictures {
  /** The user's own files among them. */
  readonly files = new Set<string>();
  private readonly stored = new Set<string>();

  constructor(
    private readonly folder: string,
    private readonly scratch: string,
  ) {}

  /** Stores a picture under the ending that its content calls for, and gives its name. */
  add(picture: Buffer, place: Place, name = "a picture"): string | undefined {
    const start = picture.toString("latin1", 0, 4096);
    const [ending] = Object.entries(SIGNATURES).find(([, mark]) => mark.test(start)) ?? [];
    if (!ending)
      return void place.error(
        `${name} is not a JPEG, PNG, GIF, WebP or SVG image. Save it as one.`,
      );
    const file = `${createHash("sha256").update(picture).digest("hex").slice(0, 20)}.${ending}`;
    if (!this.stored.has(file)) fs.writeFileSync(path.join(this.scratch, file), picture);
    this.stored.add(file);
    return file;
  }

  /** Stores what an image points to, which is not on the web. */
  addLink(
    link: string,
    cellPlace: Place,
    attachments: Record<string, unknown> = {},
  ): string | undefined {
    const place: Place = {
      ...cellPlace,
      error: (message) => cellPlace.error(message, { kind: "image", link }),
    };
    const [, base64, inline] = /^data:[^,]*?(;base64)?,(.*)/s.exec(link) ?? [];
    if (inline) return this.add(Buffer.from(unescape(inline), base64 ? "base64" : "utf8"), place);
    const name = unescape(link);
    if (link.startsWith("attachment:")) {
      const [pasted] = Object.values(attachments[name.replace("attachment:", "")] ?? {});
      if (pasted) return this.add(decodePicture(pasted), place, `"${name}"`);
      return void place.error(`the pasted image "${name}" is missing. Paste it again.`);
    }
    // As in a browser, a query is no part of a file's name.
    const names = [name, unescape(link.replace(/[?#].*/, ""))];
    const file = names.map((one) => path.resolve(this.folder, one)).find(isFile);
    if (!file) return void place.error(`the image "${name}" is missing.`);
    this.files.add(file);
    return this.add(fs.readFileSync(file), place, `"${name}"`);
  }
}
