// The parts of forms.

import { html } from "../dom.js";
import { _ } from "../language.js";
import { button, define, tell } from "./commands.js";

/** @param {Content} label @param {string} name @param {Record<string, unknown>} [attributes] */
export const field = (label, name, attributes = {}) =>
  html("label.field", html("span", label), html("input", { name, autocomplete: "off", ...attributes }));

/** @param {Content} label @param {string} name @param {[unknown, string][]} options Values and their names. @param {unknown} [chosen] */
export const choice = (label, name, options, chosen) =>
  html(
    "label.field",
    html("span", label),
    html(
      "select",
      { name },
      options.map(([value, text]) => html("option", { value, selected: value === chosen && "" }, text)),
    ),
  );

/** @param {Content} label @param {string} name */
export const checkbox = (label, name, isChecked = false) =>
  html(
    "label.check",
    html("input", { type: "checkbox", name, checked: isChecked && "" }),
    html("span", label),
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
