// A table with a row of headings. It scrolls sideways if it must.

import { html } from "../dom.js";

/** @param {string} label @param {string[]} columns @param {Content} rows */
export function table(label, columns, rows) {
  const headings = columns.map((name) => html("th", { scope: "col" }, name));
  return html(
    "div.panel.scroll.tabular",
    { tabindex: 0, role: "group", "aria-label": label },
    html("table", html("thead", html("tr", headings)), html("tbody", rows)),
  );
}
