// Lays out data as JSON or as a literal of JavaScript.

const LINE_WIDTH = 92;

/** A value that is written as it is, such as a variable's name. */
export class Verbatim {
  /** @param {string} text */
  constructor(text) {
    this.text = text;
  }
}

/**
 * Keeps on one line whatever fits there.
 * @param {unknown} value
 * @param {(key: string) => string} writeKey
 * @param {string} indent Of the line on which the value begins.
 * @returns {string}
 */
export function literal(value, writeKey, indent = "") {
  if (value instanceof Verbatim) {
    return value.text;
  }
  if (typeof value !== "object" || value === null) {
    return JSON.stringify(value);
  }
  const isList = Array.isArray(value);
  const inner = `${indent}  `;
  const members = Object.entries(value).map(
    ([key, member]) => (isList ? "" : `${writeKey(key)}: `) + literal(member, writeKey, inner),
  );
  const line = isList ? `[${members.join(", ")}]` : `{ ${members.join(", ")} }`;
  if (!line.includes("\n") && inner.length + line.length <= LINE_WIDTH) {
    return line;
  }
  return `${line[0]}\n${inner}${members.join(`,\n${inner}`)}\n${indent}${line.at(-1)}`;
}
