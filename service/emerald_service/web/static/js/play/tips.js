// Teaching a first game: an introduction, then one tip for each move until all have been seen.

import { byId, html, show } from "../dom.js";
import { _ } from "../language.js";
import { browserStore } from "../net/storage.js";
import { button, define } from "../ui/commands.js";
import { closeDialogs, openDialog } from "../ui/dialog.js";
import { allTheRules, ruleButton } from "../ui/rulebook.js";
import { titled } from "../words.js";

/** @type {Record<string, string>} */
export const SCORES = {
  restorationist: "cities, royalty that you assassinate, the Revolution track and some agents",
  loyalist: "cities, royalty that you hide, the War track and Restorationists’ agents that you kill",
};

// Each is shown once, when the engine first offers the action or asks the kind of prompt that it is for.
const TIPS = [
  [
    "start-city",
    "1.7",
    _("Choose a lit city for your main agent. An agent adds influence to its city and to the card there."),
  ],
  [
    "interrupt",
    "7.2",
    _(
      "A rival is making an attempt. A token that names one of their agents there stops it, and takes the agent.",
    ),
  ],
  [
    "claim",
    "4",
    _("You lead on a place, so you can claim it. A claim must be the first action of your turn."),
  ],
  [
    "place-influence",
    "3.1",
    _(
      "Start with Place influence: put cubes on a city for its points, or on a card for your deck. If you still lead next turn, claim it.",
    ),
  ],
  [
    "assassinate-royalty",
    "6",
    _(
      "You have the bombs to assassinate royalty. Only Restorationists keep those points, and it may cost your sanity.",
    ),
  ],
  [
    "hide-royalty",
    "6",
    _("You have the bombs to hide royalty. Only Loyalists keep those points, and it may cost your sanity."),
  ],
  [
    "discard",
    "2.1",
    _(
      "You have two actions, paid for with cards. Afterwards you draw a full hand, so use or discard what you can.",
    ),
  ],
  [
    "retrieve-influence",
    "3.3",
    _("Cubes that win a claim go to Limbo. Retrieve them, from there or from the board, to use them again."),
  ],
  ["buy-influence", "3.4", _("Gold buys more cubes from your pool, or moves your agents along the routes.")],
  [
    "move-markers",
    "3.6",
    _(
      "Arrows move War, which scores for Loyalists, or Revolution, for Restorationists. Your rivals are watching which you push.",
    ),
  ],
  [
    "reveal-double-agent",
    "7.1",
    _(
      "A rival has an agent that one of your tokens names. Take the agent now, or wait and spoil an attempt.",
    ),
  ],
  [
    "reveal-identity",
    "10",
    _(
      "Revealing your side would end the game. First check that the player in last place is not on your side.",
    ),
  ],
];

/** The name of the tip on show. @type {string | null} */
let shown = null;

/** @returns {string[]} */
const learned = () => browserStore.get("learned") ?? [];

/** @param {import("./chooser.js").Place | undefined} place @param {View} view */
export function showTip(place, view) {
  if (place && place.taken.length > 0) return;
  const offered = place ? [view.prompt?.kind, ...place.step.options.map(({ pick }) => pick)] : [];
  const [name, rule, text] = TIPS.find(([name]) => offered.includes(name) && !learned().includes(name)) ?? [];
  shown = name ?? null;
  show(
    byId("tip"),
    rule && [
      html("p", html("b", _("Tip:")), " ", text),
      ruleButton(rule),
      button(_("No more tips"), "end-tips", { class: "quiet" }),
    ],
  );
}

/** Count the tip on show as read. */
export function learn() {
  if (shown) browserStore.set("learned", [...learned(), shown]);
}

/** @param {View} view */
export function introduce({ you, threshold }) {
  browserStore.set("introduced", true);
  const paragraphs = [
    _(
      "Monsters sit on the thrones of the world. Restorationists want them dead, Loyalists protect them, and nobody knows who is which.",
    ),
    you && [
      _("You are secretly a "),
      html("b", titled(you.identity)),
      `. You score for ${SCORES[you.identity]}.`,
    ],
    `The game ends when a score reaches ${threshold}, or in a few more sudden ways. Then the whole side of the player in last place is out, and the best of the other side wins. So mind your allies.`,
    _(
      "On your turn, choose an action below the board, then pick from what is lit. Back undoes a step, and nothing happens until you confirm.",
    ),
    _("Point at or tap any card, city, agent or player to learn what it is."),
  ];
  openDialog(
    _("How to play"),
    html(
      "div.prose",
      paragraphs.map((paragraph) => paragraph && html("p", paragraph)),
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
  "end-tips"() {
    browserStore.set(
      "learned",
      TIPS.map(([name]) => name),
    );
    show(byId("tip"));
    byId("question")?.focus();
  },
  "restart-tips"() {
    browserStore.set("learned", null);
    closeDialogs();
  },
});
