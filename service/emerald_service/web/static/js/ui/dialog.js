// Modal dialogs. Escape, the Close button and a click outside each close one.

import { html } from "../dom.js";
import { _ } from "../language.js";
import { isSecondClick } from "./commands.js";

/** Resolves when it closes, with its `returnValue`. @param {Content} title @param {...Content} content @returns {Promise<string>} */
export function openDialog(title, ...content) {
  const id = `dialog-${document.querySelectorAll("dialog").length}`;
  const dialog = /** @type {HTMLDialogElement} */ (
    html(
      "dialog",
      { "aria-labelledby": id },
      html(
        "div",
        html(
          "header",
          html("h2", { id }, title),
          html("button.action", { type: "button", "data-close": "" }, _("Close")),
        ),
        content,
        html("p.message", { role: "alert" }),
      ),
    )
  );
  dialog.addEventListener("click", (/** @type {MouseEvent} */ event) => {
    if (isSecondClick(event) || !(event.target instanceof Element)) return;
    const closer = event.target.closest("[data-close]");
    if (closer || event.target === dialog) dialog.close(closer?.getAttribute("data-close") ?? "");
  });
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue);
    }),
  );
}

export const closeDialogs = () => document.querySelectorAll("dialog").forEach((dialog) => dialog.close());

/** Whether the user says yes. @param {Content} question @param {Content} explanation @param {string} yes */
export async function confirmed(question, explanation, yes) {
  const answers = html(
    "div.buttons",
    html("button.action.danger", { type: "button", "data-close": "yes" }, yes),
    html("button.action", { type: "button", "data-close": "", autofocus: "" }, _("Cancel")),
  );
  return (await openDialog(question, html("div.prose", explanation), answers)) === "yes";
}

/** The fields of a form in a dialog, or null if it is closed. @param {Content} title @param {...Content} content */
export async function filledIn(title, ...content) {
  const form = /** @type {HTMLFormElement} */ (html("form.fields", content));
  form.addEventListener("submit", () => form.closest("dialog")?.close("yes"));
  return (await openDialog(title, form)) === "yes" ? Object.fromEntries(new FormData(form)) : null;
}
