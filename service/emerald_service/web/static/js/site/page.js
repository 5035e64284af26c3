// What the site's pages share.

import { byId, html, show } from "../dom.js";
import { _ } from "../language.js";
import { request } from "../net/http.js";
import { setTitle } from "../ui/attention.js";
import { choice } from "../ui/forms.js";

export const SITE_TITLE = _("A Study in Emerald");

/** @param {string} title @param {...Content} content */
export function showPage(title, ...content) {
  setTitle(`${title} · ${SITE_TITLE}`);
  show(byId("page"), html("h1", html("bdi", title)), content);
}

/** @param {string} name */
export const profileLink = (name) =>
  html("a", { href: `/players/${encodeURIComponent(name)}` }, html("bdi", name));

/** @param {string} invitation A sentence that says what signing in is for. */
export const signInLink = (invitation) =>
  html("p", html("a", { href: `/account?next=${location.pathname}` }, invitation));

/** @param {number} chosen */
export const playersChoice = (chosen, label = _("Players")) =>
  choice(
    label,
    "players",
    [2, 3, 4, 5].map((number) => [number, String(number)]),
    chosen,
  );

/** @param {string} [chosen] */
export async function editionChoice(chosen = byId("page")?.dataset.edition) {
  /** @type {Api["EditionList"]} */
  const { editions } = await request("GET", "/v1/editions");
  return choice(
    _("Edition"),
    "edition",
    editions.map(({ id }) => [id, id]),
    chosen,
  );
}
