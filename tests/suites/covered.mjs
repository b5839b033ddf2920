// Puts each fragment in a page, and says whether a link in it can be clicked above, below or left of it.
//
//   argument: the path of oracles/browser.mjs
//   stdin:    one JSON string of HTML a line
//   stdout:   true or false for each
import { pathToFileURL } from "node:url";

const { withPage } = await import(pathToFileURL(process.argv[2]));

// Runs in the page.
function covers(lines) {
  // How far the manual lets a link reach out of its fragment.
  const [vertical, sideways] = [48, 48];
  const main = document.querySelector("main");
  const isLink = (x, y) => document.elementFromPoint(x, y)?.closest("a") != null;
  return lines.map((line) => {
    main.innerHTML = JSON.parse(line);
    return ["start", "end"].some((block) => {
      main.scrollIntoView({ block });
      const { top, bottom, left } = main.getBoundingClientRect();
      for (let x = 1; x < 700; x += 6) {
        for (let far = vertical + 1; far < 300; far += 12) {
          if (isLink(x, top - far) || isLink(x, bottom + far)) return true;
        }
      }
      for (let y = Math.max(top, 0); y < Math.min(bottom, innerHeight); y += 8) {
        for (let x = left - sideways - 1; x > 0; x -= 6) if (isLink(x, y)) return true;
      }
      return false;
    });
  });
}

await withPage({}, async (page, lines) => {
  await page.setContent('<!DOCTYPE html><body style="margin:0;padding:900px 300px"><main style="scroll-margin:300px;display:flow-root">');
  console.log((await page.evaluate(covers, lines)).join("\n"));
});
