// Explains anything that has `data-about`: briefly beside the pointer, and at length in a dialog.

import { html, show } from "../dom.js";
import { _, BETWEEN_SENTENCES, COMMA, ngettext } from "../language.js";
import { named } from "../pieces/card.js";
import { facts, noteOn } from "../pieces/notes.js";
import { cubes } from "../pieces/player.js";
import { openDialog } from "../ui/dialog.js";
import { ruleButton, ruleNumbered } from "../ui/rulebook.js";
import { titled } from "../words.js";

/** @typedef {import("../box.js").Box} Box */

/** @type {Record<string, [string, string][]>} */
const RULES = {
  card: [
    ["2.5", _("Playing a card")],
    ["4", _("Claiming")],
    ["6", _("Attempts")],
    ["12", _("Rulings on cards")],
  ],
  city: [
    ["4", _("Claiming")],
    ["6", _("Attempts")],
    ["3.5", _("Moving agents")],
  ],
  agent: [
    ["6", _("Attempts")],
    ["7", _("Double agents")],
  ],
  seat: [
    ["9", _("Score")],
    ["5", _("Known to the Authorities")],
    ["8", _("Sanity")],
    ["7", _("Double agents")],
  ],
  side: [
    ["9", _("Score")],
    ["10", _("The end")],
  ],
  track: [
    ["3.6", _("Moving markers")],
    ["10", _("The end")],
  ],
  piles: [["2", _("A turn")]],
};

/** @param {Content} name */
const heading = (name) => html("header", html("h3", name));

/** @param {string} kind @param {string} id @param {View} view @param {Box} box @returns {Content[]} */
export function explain(kind, id, view, box) {
  const { you } = view;
  if (kind === "rule") {
    const rule = ruleNumbered(id);
    return [heading(rule?.title ?? _("Rule {number}", { number: id })), html("div.prose", rule?.content)];
  }
  if (kind === "side" && you) {
    const score = ngettext(
      "Counted for your side, you have {count} point.",
      "Counted for your side, you have {count} points.",
      you.side_score,
    );
    return [
      heading(titled(you.identity)),
      html("p", box.guide.scoring[you.identity], BETWEEN_SENTENCES, score),
    ];
  }
  if (kind === "piles" && you) {
    const [deck, discards] = [you.deck, you.discard].map((ids) => named(ids, box.cards) || _("Empty"));
    return [heading(_("Deck and discards")), facts([_("Deck"), deck], [_("Discards"), discards])];
  }
  if (kind === "track") {
    const meaning =
      id === "war"
        ? _("It scores for the Loyalists, and the game ends when it reaches the top.")
        : _("It scores for the Restorationists, and the game ends when it reaches the top.");
    return [
      heading(titled(id)),
      html("p", meaning),
      facts([_("Points by space"), box.numbers.track_points.join(COMMA)]),
    ];
  }
  if (kind === "side" || kind === "piles") return [];
  return noteOn(kind, id, view, box).flat();
}

const CUBES = [
  [_("Stock"), _("Cubes ready to place")],
  [_("Limbo"), _("Cubes spent on claims, until they are retrieved")],
  [_("Pool"), _("Cubes still to be bought")],
];

/**
 * @param {HTMLElement} thing @param {View} view @param {Box} box
 * @param {Promise<Content[]>} offers Buttons for what can be done with it.
 */
export async function openNote(thing, view, box, offers) {
  const { about: kind = "", id = "" } = thing.dataset;
  const [title, ...note] = explain(kind, id, view, box);
  const faceUp = kind === "city" && view.cities.find((city) => city.id === id)?.card;
  const buttons = html("div.buttons");
  openDialog(
    [.../** @type {HTMLElement} */ (title).children].map((part, index) =>
      index === 0 ? [...part.childNodes] : [" ", part],
    ),
    buttons,
    html("div.note", note, kind === "seat" && facts(...CUBES)),
    faceUp &&
      html(
        "div.note.face-up",
        explain("card", faceUp.id, view, box),
        html("div.heaps", cubes(faceUp.cubes, view.seats)),
      ),
    html(
      "div.buttons",
      RULES[kind]?.map(([number, name]) => ruleButton(number, name)),
    ),
  );
  show(buttons, await offers);
}
