// Images, and what stands in for the things that paper cannot show.
import { serializeOuter } from "parse5";
import { attribute, type Element, elementsIn, textOf } from "../notebook/markdown";
import type { Page } from "./flow";
import { excerpt } from "./problems";
import { ACCENT, lengthOf, type Scope, styled, stylesOf } from "./scope";
import { call, content, image, literal, points } from "./typst";

export const MEDIA = [
  "img",
  "svg",
  "input",
  "video",
  "audio",
  "iframe",
  "canvas",
  "embed",
  "object",
];

const isOnWeb = (link: string): boolean => /^(\w+:)?\/\//.test(link);

function standIn(words: string, link: string, scope: Scope): string {
  const isLink = /^https?:/.test(link) && !scope.wrappers.some((one) => one.startsWith("link"));
  const wrappers = isLink ? [`link(${literal(link)})`] : [];
  return styled(call("unbroken", [`[${words}]`]), {
    ...scope,
    wrappers,
    colour: isLink ? ACCENT : scope.colour,
  });
}

function picture(file: string | undefined, element: Element, scope: Scope): string {
  const styles = stylesOf(element);
  const [width, height, widest] = ["width", "height", "max-width"].map((name) =>
    name === "height" && styles.height?.endsWith("%") ? undefined : lengthOf(styles[name], scope),
  );
  const sizes = Object.entries({ width, height, widest }).filter(([, length]) => length);
  const options = Object.fromEntries(sizes.map(([name, length]) => [name, points(length!)]));
  const typst = file ? call("picture", [image(file)], options) : "";
  const isCentred =
    styles.display === "block" && /auto/.test(styles.margin ?? styles["margin-left"] ?? "");
  return isCentred ? call("centred", [content(typst)]) : typst;
}

/** Markup for a line of text. */
export function mediaOf(element: Element, scope: Scope, page: Page): string {
  const { place, pictures, attachments } = page;
  const { tagName } = element;
  if (tagName === "input") {
    const isTicked = attribute(element, "checked") !== undefined;
    const type = attribute(element, "type")?.toLowerCase();
    const boxes = { checkbox: "☐☑", radio: "○◉" }[type!];
    if (type === "hidden") return "";
    return call("symbol-of", [
      boxes?.[Number(isTicked)] ?? `[${attribute(element, "value") ?? " "}]`,
    ]);
  }
  if (tagName === "svg" && !page.isSanitised) {
    if (!attribute(element, "xmlns"))
      element.attrs.push({ name: "xmlns", value: element.namespaceURI });
    return picture(pictures.add(Buffer.from(serializeOuter(element)), place), element, scope);
  }
  const link =
    [element, ...elementsIn(element)].map((one) => attribute(one, "src")?.trim()).find(Boolean) ??
    "";
  if (tagName === "img" && link && !isOnWeb(link))
    return picture(pictures.addLink(link, place, attachments), element, scope);
  const address = link.startsWith("data:") ? "" : link;
  const words =
    attribute(element, "alt") ||
    attribute(element, "title") ||
    address ||
    textOf(element).trim() ||
    tagName;
  place.warn(
    tagName === "img" && link
      ? `the image ${excerpt(link)} is not fetched, so the PDF has its text or link. Save it beside the notebook.`
      : `a PDF cannot show <${tagName}>, so it has "[${excerpt(words)}]" there. Save a picture of it as an image.`,
  );
  return standIn(words, link, scope);
}
