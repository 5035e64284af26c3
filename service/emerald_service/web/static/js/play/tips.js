// Teaching a first game: an introduction, then one tip for each move until all have been seen.

import { byId, html, show } from "../dom.js";
import { _, BETWEEN_SENTENCES } from "../language.js";
import { browserStore } from "../net/storage.js";
import { button, define } from "../ui/commands.js";
import { closeDialogs, openDialog } from "../ui/dialog.js";
import { allTheRules, ruleButton } from "../ui/rulebook.js";

/** The name of the tip on show. @type {string | null} */
let shown = null;

/** @returns {string[]} */
const learned = () => browserStore.get("learned") ?? [];

/**
 * Each tip is shown once, when the engine first offers the action or asks the kind of prompt that it is for.
 * @param {import("./chooser.js").Place | undefined} place @param {View} view @param {Api["Guide"]} guide
 */
export function showTip(place, view, { tips }) {
  if (place && place.taken.length > 0) return;
  const offered = place ? [view.prompt?.kind, ...place.step.options.map(({ pick }) => pick)] : [];
  const tip = tips.find(({ name, advice }) => advice && offered.includes(name) && !learned().includes(name));
  shown = tip?.name ?? null;
  const all = JSON.stringify(tips.map(({ name }) => name));
  const content = () =>
    tip && [
      html("p", html("b", _("Tip:")), " ", tip.summary, BETWEEN_SENTENCES, tip.advice),
      ruleButton(tip.rule),
      button(_("No more tips"), "end-tips", { class: "quiet", value: all }),
    ];
  // A small screen shows only the tip's first lines.
  define({ "whole-tip": () => openDialog(_("Tip"), content()) });
  show(byId("tip"), content(), tip && button(_("More"), "whole-tip", { class: "quiet" }));
}

/** Count the tip on show as read. */
export function learn() {
  if (shown) browserStore.set("learned", [...learned(), shown]);
}

/** @param {Api["Guide"]} guide */
export function introduce({ introduction }) {
  browserStore.set("introduced", true);
  const paragraphs = [
    ...introduction,
    _(
      "On your turn, choose an action below the board, then pick from what is lit. Back undoes a step, and nothing happens until you confirm.",
    ),
    _("Point at or tap any card, city, agent or player to learn what it is."),
  ];
  openDialog(
    _("How to play"),
    html(
      "div.prose",
      paragraphs.map((paragraph) => html("p", paragraph)),
    ),
    html(
      "div.buttons",
      html("button.action.primary", { type: "button", "data-close": "", autofocus: "" }, _("Begin")),
      learned().length > 0 && button(_("Show the tips again"), "restart-tips"),
      allTheRules(),
    ),
  );
}

export const isIntroduced = () => Boolean(browserStore.get("introduced"));

define({
  "end-tips"(names) {
    browserStore.set("learned", JSON.parse(names));
    closeDialogs();
    show(byId("tip"));
    byId("question")?.focus();
  },
  "restart-tips"() {
    browserStore.set("learned", null);
    closeDialogs();
  },
});
