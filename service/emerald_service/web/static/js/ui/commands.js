// What buttons and forms do. They name a command in `data-do`, so that they can be redrawn freely.

import { byId, html, show } from "../dom.js";
import { isRefusal } from "../net/http.js";

/** @typedef {(value: any) => unknown} Command Given a button's value, or a form's fields. */
/** @typedef {import("../net/http.js").Refusal} Refusal */

const TOAST_SECONDS = 8;

/** @type {Map<string, Command>} */
const commands = new Map();
/** @type {WeakSet<Element>} */
const busy = new WeakSet();
let toastTimer = 0;

/** @param {Record<string, Command>} named */
export function define(named) {
  for (const [name, command] of Object.entries(named)) commands.set(name, command);
}

/**
 * @param {Content} label @param {string} command
 * @param {{value?: string | number, class?: unknown, [attribute: string]: unknown}} [attributes]
 */
export const button = (label, command, attributes = {}) =>
  html("button.action", { type: "button", "data-do": command, ...attributes }, label);

/** Say something for a few seconds, where it will be seen. @param {Content} message */
export function tell(message) {
  const inDialog = [...document.querySelectorAll("dialog[open] .message")].at(-1);
  show(inDialog ?? byId("toast"), message);
  if (inDialog) return;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => show(byId("toast")), TOAST_SECONDS * 1000);
}

/** Put a refusal beside its field, or else at the foot of its form. @param {Refusal} refusal @param {HTMLElement} [source] */
function report({ message, field = "" }, source) {
  const isForm = source instanceof HTMLFormElement && source.isConnected;
  const control = isForm ? source.elements.namedItem(field.replace(/\[.*/, "")) : null;
  const beside = control instanceof HTMLElement && control.closest(".field");
  const place = beside || (isForm && source.matches(".fields") && source);
  if (!place) return tell(message);
  place.append(html("p.refusal", { role: "alert" }, message));
  place.closest("details")?.setAttribute("open", "");
  if (beside) control.focus();
}

/** Run `work`, and tell the user if the service refuses it. @param {() => unknown} work @param {HTMLElement} [source] */
export async function reporting(work, source) {
  try {
    await work();
  } catch (error) {
    if (!isRefusal(error)) throw error;
    report(error, source);
  }
}

/** @param {HTMLElement} source @param {unknown} value */
async function run(source, value) {
  const command = commands.get(source.dataset.do ?? "");
  if (!command || busy.has(source)) return;
  busy.add(source);
  source.querySelector(".refusal")?.remove();
  await reporting(() => command(value), source).finally(() => busy.delete(source));
}

/** The second click of a double click would land on whatever the first one drew. @param {MouseEvent} event */
export const isSecondClick = (event) => event.detail > 1;

addEventListener("click", (event) => {
  const source = event.target instanceof Element && event.target.closest("button");
  if (!source) return;
  if (isSecondClick(event))
    event.preventDefault(); // Else it would send a form again.
  else run(source, source.value);
});

addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  event.preventDefault();
  run(form, Object.fromEntries(new FormData(form)));
});

// A key that is held down must not run through a whole move.
addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
});
