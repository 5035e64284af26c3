// Saving what the API gives as a file. A plain link could not send a token.

import { html } from "../dom.js";
import { _ } from "../language.js";
import { Refusal } from "../net/http.js";

const KEEP_MILLISECONDS = 60_000;

/** @param {string} path @param {Record<string, string>} headers @param {string} name */
export async function download(path, headers, name) {
  const brokeOff = () => {
    throw new Refusal({ code: "unreachable", detail: _("The download broke off. Try again.") });
  };
  const reply = await fetch(path, { headers }).catch(brokeOff);
  if (!reply.ok) throw new Refusal(await reply.json().catch(brokeOff));
  const file = await reply.blob().catch(brokeOff);
  if (!/^[}\n]?$/.test(await file.slice(-1).text())) brokeOff();
  const href = URL.createObjectURL(file);
  /** @type {HTMLElement} */ (html("a", { href, download: name })).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MILLISECONDS);
}
