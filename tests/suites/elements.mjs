// Parses each page as a browser that runs scripts does, without running any, and lists its elements.
//
//   argument: the path of oracles/browser.mjs
//   stdin:    one JSON string of HTML a line
//   stdout:   for each, how many elements it has of each name, as a JSON object
import { pathToFileURL } from "node:url";

const { withPage } = await import(pathToFileURL(process.argv[2]));

// Runs in the page. Unlike `DOMParser`, `innerHTML` has the page's scripting flag.
function count(line) {
  const root = document.createElement("html");
  root.innerHTML = JSON.parse(line);
  const counts = Object.create(null);
  for (const element of root.querySelectorAll("*")) {
    const name = Reflect.get(Element.prototype, "localName", element);
    counts[name] = (counts[name] ?? 0) + 1;
  }
  return JSON.stringify(counts);
}

await withPage({}, async (page, lines) => {
  // The policy keeps handlers such as `onerror` from running, and images from loading.
  await page.setContent(`<!DOCTYPE html><meta http-equiv=Content-Security-Policy content="default-src 'none'">`);
  for (const line of lines) console.log(await page.evaluate(count, line));
});
