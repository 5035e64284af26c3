// The parts of forms.

import { html } from "../dom.js";
import { _, pgettext } from "../language.js";
import { button, define, tell } from "./commands.js";

/** @param {Content} label @param {Element} control @param {...Content} more */
const labelled = (label, control, ...more) =>
  html("div.field", html("label", html("span", label), control), more);

let rules = 0;

/**
 * @param {Content} label @param {string} name @param {Record<string, unknown>} [attributes]
 * @param {string} [rule] What may be typed.
 */
export function field(label, name, attributes = {}, rule) {
  const id = rule && `rule-${++rules}`;
  return labelled(
    label,
    html("input", { name, autocomplete: "off", "aria-describedby": id, ...attributes }),
    attributes.type === "password" &&
      html("button.unmask", { type: "button", "aria-pressed": "false" }, pgettext("a password", "Show")),
    rule && html("p.faint", { id }, rule),
  );
}

/** @param {Content} label @param {string} name @param {[unknown, string][]} options Values and their names. @param {unknown} [chosen] */
export const choice = (label, name, options, chosen) =>
  labelled(
    label,
    html(
      "select",
      { name },
      options.map(([value, text]) => html("option", { value, selected: value === chosen && "" }, text)),
    ),
  );

/** @param {Content} label @param {string} name */
export const checkbox = (label, name, isChecked = false) =>
  html(
    "div.field",
    html("label.check", html("input", { type: "checkbox", name, checked: isChecked && "" }), label),
  );

/** @param {string} label */
export const submit = (label) => html("button.action.primary", { type: "submit" }, label);

/** Text with a button that copies it. @param {string} label @param {string} text */
export const copyable = (label, text) =>
  html(
    "div.copyable",
    field(label, "copied", { value: text, readonly: "" }),
    button(_("Copy"), "copy", { value: text, "aria-label": _("Copy: {label}", { label }) }),
  );

addEventListener("click", ({ target }) => {
  const input =
    target instanceof Element && target.matches(".unmask") && target.parentElement?.querySelector("input");
  if (!input) return;
  input.type = input.type === "password" ? "text" : "password";
  target.setAttribute("aria-pressed", String(input.type === "text"));
});

define({
  async copy(text) {
    const input = [...document.querySelectorAll("input")].findLast(({ value }) => value === text);
    input?.select();
    // Plain HTTP has no `navigator.clipboard`.
    const copying = navigator.clipboard?.writeText(text).then(() => true);
    const isCopied = (await copying?.catch(() => false)) || document.execCommand("copy");
    tell(isCopied ? _("Copied.") : _("The text is selected. Copy it with your browser."));
  },
});
