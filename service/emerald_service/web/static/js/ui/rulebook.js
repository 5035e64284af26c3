// The engine's rulebook, which the server has as a static Markdown file.

import { html } from "../dom.js";
import { _, COMMA, LANGUAGE } from "../language.js";
import { button, define, tell } from "./commands.js";
import { openDialog } from "./dialog.js";
import { table } from "./table.js";

/** @type {string | null} */
let rulebook = null;

/** Empty if the server cannot be reached. */
export async function readRulebook() {
  const reply = rulebook === null && (await fetch(`/watch/rules.md?lang=${LANGUAGE}`).catch(() => null));
  if (reply && reply.ok) rulebook = await reply.text();
  return rulebook ?? "";
}

/** @param {string} text */
const inline = (text) =>
  text
    .replaceAll("`", "")
    .split("**")
    .map((part, index) => (index % 2 ? html("b", part) : part));

/** @param {string[]} lines */
function typesetTable(lines) {
  const [head, , ...rows] = lines.map((line) => line.split(/\s*\|\s*/).slice(1, -1));
  const row = (/** @type {string[]} */ cells) =>
    html(
      "tr",
      cells.map((cell) => html("td", inline(cell))),
    );
  return table(head.join(COMMA), head, rows.map(row));
}

/** The little of Markdown that the rulebook uses. @param {string} markdown @returns {Content} */
export function typeset(markdown) {
  return markdown
    .trim()
    .split(/\n{2,}/)
    .map((block) => {
      const lines = block.split("\n");
      const items = () => lines.map((line) => html("li", inline(line.replace(/^\S+ /, ""))));
      const [, level, heading] = block.match(/^(#+) (.*)/) ?? [];
      if (level) return html(`h${level.length}`, heading);
      if (block.startsWith("|")) return typesetTable(lines);
      if (block.startsWith("- ")) return html("ul", items());
      if (/^\d+\. /.test(block)) return html("ol", { start: parseInt(block) }, items());
      return html("p", inline(block));
    });
}

/** A section such as "4", or one rule such as "4.2". Null if it cannot be had. @param {string} number */
export function ruleNumbered(number) {
  const [section, item] = number.split(".");
  const text = rulebook?.split(/^## /m).find((part) => part.startsWith(`${section}. `));
  if (!text) return null;
  const [heading, ...lines] = text.split("\n");
  const wanted = item ? lines.filter((line) => line.startsWith(`${item}. `)) : lines;
  return {
    title: _("Rule {number}: {title}", { number, title: heading.replace(/^\S+ /, "") }),
    content: typeset(wanted.join("\n")),
  };
}

/** A button that opens a rule. @param {string} number @param {Content} [label] */
export const ruleButton = (number, label = _("Rule {number}", { number })) =>
  button(label, "rule", { value: number, class: "quiet" });

export const allTheRules = () => html("a", { href: "/rules", target: "_blank" }, _("All the rules"));

define({
  async rule(number) {
    await readRulebook();
    const rule = ruleNumbered(number);
    if (!rule) return tell(_("The rules cannot be fetched just now."));
    openDialog(rule.title, html("div.prose", rule.content), allTheRules());
  },
});
