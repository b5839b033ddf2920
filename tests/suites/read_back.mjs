// Reads sanitized output in Chromium, with scripting off and on. Nothing is fetched or run.
//
//   arguments: the path of oracles/browser.mjs, "document" or "fragment", and the allowed CSS properties
//   stdin:     one JSON string of HTML a line
//   stdout:    a line for each, with what the two parses saw
import { pathToFileURL } from "node:url";

const [browser, kind, ...properties] = process.argv.slice(2);
const { withPage } = await import(pathToFileURL(browser));
const BATCH = 500;

// Runs in the page.
function readBatch([lines, kind, properties]) {
  const inert = new DOMParser().parseFromString("<!DOCTYPE html>", "text/html");

  // Each longhand that an allowed property sets, and the keyword that it is held to, if any.
  const longhands = new Map();
  for (const [property, keyword] of properties.map((entry) => entry.split(":"))) {
    const { style } = inert.createElement("p");
    style.setProperty(property, "initial");
    for (const longhand of style) longhands.set(longhand, keyword);
  }
  const isAllowed = (style, longhand) =>
    longhands.has(longhand) && [undefined, style.getPropertyValue(longhand)].includes(longhands.get(longhand));

  function describe(parent, depth = 0, seen = { elements: [], css: [], outside: [] }) {
    for (const element of parent.children) {
      const { namespaceURI, localName, style } = element;
      const attributes = Array.from(element.attributes, ({ name, value }) => [name, value]);
      seen.elements.push([depth, namespaceURI, localName, attributes, !element.hasChildNodes()]);
      if (style.length) seen.css.push(style.cssText);
      seen.outside.push(...Array.from(style).filter((longhand) => !isAllowed(style, longhand)));
      describe(element, depth + 1, seen);
    }
    return seen;
  }

  function parse(html, scripting) {
    if (kind === "fragment") {
      return Object.assign((scripting ? document : inert).createElement("div"), { innerHTML: html });
    }
    if (!scripting) return new DOMParser().parseFromString(html, "text/html");
    const live = frames[0].document;
    live.open();
    live.write(html);
    live.close();
    return live;
  }

  const isScripting = (scripting) => !parse("<p><noscript><b>", scripting).querySelector("b");
  if (isScripting(false) || !isScripting(true)) throw new Error("the two parses do not differ in scripting");

  return lines.map((line) => JSON.stringify([false, true].map((on) => describe(parse(JSON.parse(line), on)))));
}

await withPage({}, async (page, lines) => {
  const policy = "default-src 'none'; style-src 'unsafe-inline'";
  await page.setContent(`<!DOCTYPE html><meta http-equiv="Content-Security-Policy" content="${policy}"><iframe hidden></iframe>`);
  for (let start = 0; start < lines.length; start += BATCH) {
    const batch = lines.slice(start, start + BATCH);
    console.log((await page.evaluate(readBatch, [batch, kind, properties])).join("\n"));
  }
});
