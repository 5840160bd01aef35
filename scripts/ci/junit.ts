// Results as JUnit XML, with a suite for each file.
import type { Result, Results } from "./results";

/** XML cannot hold these in any form: most control characters, and half of a surrogate pair. */
const NOT_XML = /[^\t\n\r -\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

/** A parser turns a line break in an attribute into a space, unless it is escaped. */
function escaped(text: string, special = /[&<>"\t\n\r]/g): string {
  return text.replace(NOT_XML, "\uFFFD").replace(special, (mark) => `&#${mark.charCodeAt(0)};`);
}

function element(tag: string, attributes: Record<string, string | number>, content = ""): string {
  const pairs = Object.entries(attributes).map(
    ([key, value]) => ` ${key}="${escaped(`${value}`)}"`,
  );
  return `<${tag}${pairs.join("")}>${content}</${tag}>`;
}

const isSkipped = ({ status, fails }: Result): boolean =>
  !fails && (status === "unanswered" || status === "unchecked");

function countsOf(results: Result[]): Record<string, number> {
  const failures = results.filter(({ fails }) => fails).length;
  return { tests: results.length, failures, errors: 0 };
}

function testCase(result: Result): string {
  const { file, name, status, fails, details } = result;
  const text = escaped(details.join("\n"), /[&<>\r]/g);
  const message = `${status}: ${details[0]?.split("\n")[0] ?? ""}`;
  let outcome = text && element("system-out", {}, text);
  if (fails) outcome = element("failure", { message, type: status }, text);
  if (isSkipped(result)) outcome = element("skipped", { message }, text);
  return element("testcase", { classname: file, name }, outcome);
}

const lines = (elements: string[]): string => `\n${elements.join("\n")}\n`;

export function junitXml({ command, results }: Results): string {
  const suites = [...Map.groupBy(results, ({ file }) => file)].map(([name, own]) => {
    const skipped = own.filter(isSkipped).length;
    return element("testsuite", { name, ...countsOf(own), skipped }, lines(own.map(testCase)));
  });
  const attributes = { name: `psetbook ${command}`, ...countsOf(results) };
  return `<?xml version="1.0" encoding="UTF-8"?>\n${element("testsuites", attributes, lines(suites))}\n`;
}
