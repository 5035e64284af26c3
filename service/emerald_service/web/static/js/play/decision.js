// The panel in which a move is put together, looked over and confirmed.

import { html } from "../dom.js";
import { _, joined } from "../language.js";
import { isAimedAtViewer } from "../panels/status.js";
import { button } from "../ui/commands.js";
import { noteFor } from "./lights.js";

/** @typedef {import("./chooser.js").Place} Place */
/** @typedef {import("../box.js").Box} Box */

// The default payment, and the end of a list that could go on.
const USUAL_PICKS = ["pay", "done"];
const MANY_OPTIONS = 15;

/** @param {Content} question @param {...Content} tools */
const heading = (question, ...tools) =>
  html("header", html("h2", { id: "question", tabindex: -1 }, question), html("div.buttons", tools));

/** @param {View} view */
const takeBack = (view) =>
  view.can_take_back && button(_("Take back my move"), "take-back", { class: "quiet" });

/** What an attempt on one of the viewer's agents would cost them (rules 6.7 and 6.8). @param {View} view @param {Box} box */
function threat(view, box) {
  if (!isAimedAtViewer(view)) return null;
  const { name: agent, main } = box.agents.get(view.attempt?.victim);
  const ofMain =
    view.you?.identity === "restorationist"
      ? _("{agent} is your main agent. If the attempt succeeds, your side is revealed and the game ends.", {
          agent,
        })
      : _("{agent} is your main agent. If the attempt succeeds, he survives, but your side is revealed.", {
          agent,
        });
  const ofNamed = _("{agent} is your agent. If the attempt succeeds, you lose the agent and its card.", {
    agent,
  });
  return html("p.warning.threat", main ? ofMain : ofNamed);
}

/** What a seat sees while it has nothing to decide. @param {View} view @param {Box} box @param {boolean} isSending */
export function waiting(view, box, isSending) {
  if (isSending) return heading(_("Sending your move…"));
  if (view.prompt) return heading(view.prompt.text);
  const own = view.you && view.seats[view.you.seat];
  const whyOut = own?.out_of_time
    ? _("You have lost on time. A bot plays on for you.")
    : _("You have resigned. A bot plays on for you.");
  return [heading(own?.resigned ? whyOut : _("Waiting for the others"), takeBack(view)), threat(view, box)];
}

/**
 * @param {Place} place @param {View} view @param {Box} box
 * @param {string | null | undefined} rule The chosen action's. @param {boolean} hasHints
 */
export function deciding({ taken, step, preview }, view, box, rule, hasHints) {
  const tools = [
    hasHints && taken.length === 0 && !preview && button(_("Hint"), "hint"),
    rule && button(_("Rule {number}", { number: rule }), "rule", { value: rule, class: "quiet" }),
    taken.length > 0 ? button(_("Back"), "back") : takeBack(view),
  ];
  if (preview) {
    const [question, answer] =
      taken.length > 0 ? [preview.move.label, _("Confirm")] : [view.prompt?.text, preview.move.label];
    return [
      heading(question, tools),
      taken.length === 0 && threat(view, box),
      html(
        "div.review",
        consequences(preview, view, box),
        button(answer, "confirm", { class: "primary", "aria-describedby": "consequences" }),
      ),
    ];
  }
  const trail =
    taken.length > 0 &&
    html(
      "span.trail",
      joined(
        taken.map(({ label }) => label),
        " › ",
      ),
      " › ",
    );
  const options = step.options.map(({ pick, label, rule }) =>
    button(label, "pick", {
      value: pick,
      "data-key": pick,
      class: USUAL_PICKS.includes(pick) && "primary",
      ...(rule ? { "data-about": "rule", "data-id": rule } : noteFor(pick, view)),
    }),
  );
  return [
    heading([trail, taken.length > 0 ? step.text : view.prompt?.text], tools),
    taken.length === 0 && threat(view, box),
    html(
      "div.options.scroll",
      {
        class: options.length >= MANY_OPTIONS && "many",
        role: "group",
        "aria-labelledby": "question",
        "data-key": taken.length,
      },
      options,
    ),
  ];
}

/** The id of the card that a move plays or claims. @param {Preview["move"]} move @param {View} view */
function cardOf(move, view) {
  if (move.action === "play-card" && "card" in move) return move.card;
  const note = move.action === "claim" && "target" in move && noteFor(String(move.target), view);
  return note && note["data-about"] === "card" && note["data-id"];
}

/** @param {Preview} preview @param {View} view @param {Box} box */
function consequences({ move, score, risks }, view, box) {
  const card = box.cards.get(cardOf(move, view));
  const now = view.you && view.seats[view.you.seat].score;
  return html(
    "ul.scroll",
    { id: "consequences", tabindex: 0 },
    risks.map((risk) => html("li.warning", risk)),
    html(
      "li",
      score === now
        ? _("Your score stays at {now}.", { now })
        : _("If it succeeds, your score goes from {now} to {score}.", { now, score }),
    ),
    card?.text && html("li", _("{name}: {text}", { name: card.name, text: card.text })),
  );
}
