// Takes steps in a browser that Playwright cannot drive. Prints what its `read` steps saw, and any faults.
// Usage: node tour.js '{"launch": ..., "steps": [["goto", URL], ["click", SELECTOR], ...]}'

import puppeteer from "puppeteer-core";

const { launch, steps } = JSON.parse(process.argv[2]);
const browser = await puppeteer.launch({ ...launch, timeout: 120_000 });
try {
  const page = await browser.newPage();
  page.setDefaultTimeout(60_000);
  const seen = { faults: [], read: [] };
  page.on("pageerror", (error) => seen.faults.push(String(error)));

  const find = (selector) => page.waitForSelector(selector, { visible: true });
  const look = (node) => ({ ...node.getBoundingClientRect().toJSON(), text: node.textContent });
  const actions = {
    size: (width, height) => page.setViewport({ width, height }),
    goto: (url) => page.goto(url),
    click: async (selector) => (await find(selector)).click(),
    type: async (selector, text) => (await find(selector)).type(text),
    read: async (selector) => seen.read.push(await (await find(selector)).evaluate(look)),
  };
  for (const [action, ...values] of steps) await actions[action](...values);
  console.log(JSON.stringify(seen));
} finally {
  await browser.close();
}
