// Ties the things on the page to the picks that name them, such as `city:paris` and `card:purse`.

import { flag } from "../dom.js";

const IN_HAND = "#hand .cards .card";

/** The picks that an element with `data-about` stands for. @param {HTMLElement} element @returns {string[]} */
export function picksOf(element) {
  const { about, id } = element.dataset;
  if (element.matches(".pin")) return [`city:${id}`, `stack:${id}`];
  if (element.matches(IN_HAND)) return [`card:${id}`];
  if (element.matches(".effects .card")) return [`effect:${id}`];
  if (element.matches(".city .card")) {
    return [`stack:${element.closest(".city")?.querySelector(".city-head")?.getAttribute("data-id")}`];
  }
  return about === "card" ? [] : [`${about}:${id}`];
}

/** The note that explains a pick, as the attributes of its button. @param {string} pick @param {View} view */
export function noteFor(pick, view) {
  const [kind, id] = pick.split(":");
  const faceUp = kind === "stack" && view.cities.find((city) => city.id === id)?.card?.id;
  const about = { city: "city", agent: "agent", seat: "seat", card: "card", effect: "card", stack: "card" }[
    kind
  ];
  return about && id ? { "data-about": about, "data-id": faceUp || id } : {};
}

/** The picks for all the things that a whole move names. @param {Record<string, any>} move @returns {string[]} */
export function thingsIn(move) {
  const parts = [move, ...(move.sources ?? []), ...(move.routes ?? []), ...(move.arrows ?? [])];
  return parts.flatMap((part) => {
    const named = {
      card: [part.card, ...(part.pay ?? []), ...(part.cards ?? [])],
      city: [part.city, part.option],
      agent: [part.agent, part.victim, part.assassin, part.option],
      track: [part.track],
      seat: [part.target_seat],
    };
    const picks = Object.entries(named).flatMap(([kind, ids]) =>
      ids.filter((id) => id !== undefined && id !== null).map((id) => `${kind}:${id}`),
    );
    return [...picks, part.target, part.source].filter(Boolean);
  });
}

/** Each thing on the table, and whether it is among these picks. @param {string[]} wanted @returns {[HTMLElement, boolean][]} */
function thingsAmong(wanted) {
  const unmarked = [...wanted];
  const things = document.querySelectorAll(":is(#hand, #table) [data-about]");
  return [.../** @type {NodeListOf<HTMLElement>} */ (things)].map((thing) => {
    const picks = picksOf(thing);
    const index = unmarked.findIndex((pick) => picks.includes(pick));
    // A hand may hold copies, and each pick uses up one of them.
    if (index >= 0 && thing.matches(IN_HAND)) unmarked.splice(index, 1);
    return [thing, index >= 0];
  });
}

/** Light what can be picked, and mark what has been. @param {string[]} offered @param {string[]} chosen */
export function light(offered, chosen) {
  for (const [thing, isChosen] of thingsAmong(chosen)) {
    const isUsedUp = isChosen && thing.matches(IN_HAND);
    thing.classList.toggle("chosen", isChosen);
    thing.classList.toggle("pickable", !isUsedUp && picksOf(thing).some((pick) => offered.includes(pick)));
  }
  flag("picking", document.querySelector("#table .pickable"));
}

/** Light what the coach's move touches. @param {object} [move] */
export function advise(move) {
  for (const [thing, isNamed] of thingsAmong(move ? thingsIn(move) : []))
    thing.classList.toggle("advised", isNamed);
  flag("lit-by-coach", document.querySelector(".advised"));
}
