// Making moves: by the board, the hand or the buttons, and each exactly once.

import { byId, flag, html, show } from "../dom.js";
import { _ } from "../language.js";
import { asPlayer, outbox } from "../net/game.js";
import { isRefusal } from "../net/http.js";
import { button, define, reporting, tell } from "../ui/commands.js";
import { closeDialogs, confirmed } from "../ui/dialog.js";
import { Chooser } from "./chooser.js";
import { deciding, waiting } from "./decision.js";
import { openHints } from "./hints.js";
import { light, picksOf, thingsIn } from "./lights.js";
import { learn, showTip } from "./tips.js";

/** @type {Record<string, string>} */
const ENDINGS = { yes: _("This move ends the game."), maybe: _("This move may end the game.") };
const TOO_LATE = _("That move was not made, because the game had moved on.");

/** Send one entry of the outbox. @param {string} key */
export async function deliver(key) {
  try {
    return await outbox.send(key);
  } catch (error) {
    if (!isRefusal(error, "stale-prompt", "not-your-turn", "game-over")) throw error;
    tell(TOO_LATE);
    return null;
  }
}

export class Mover {
  #chooser = new Chooser(() => this.draw());
  #feed;
  #box;
  #hasHints = false;
  /** @type {View | null} */
  #view = null;
  /** The id of the prompt whose answer is on its way. @type {number | null} */
  #answered = null;
  /** @type {unknown} */
  #drawn = null;

  /** @param {import("./feed.js").Feed} feed @param {import("../box.js").Box} box */
  constructor(feed, box) {
    this.#box = box;
    this.#feed = feed;
    define({
      pick: (pick) => this.#pick([pick]),
      shortcut: (offer) => {
        closeDialogs();
        return this.#chooser.take(JSON.parse(offer));
      },
      hint: openHints,
      propose: (move) => {
        closeDialogs();
        return this.#chooser.propose(JSON.parse(move));
      },
      back: () => this.#chooser.back(),
      confirm: () => this.#confirm(),
      "take-back": async () => {
        await asPlayer("POST", "/takeback", { body: { version: this.#view?.version } });
        feed.refresh();
      },
    });
    addEventListener("keydown", (event) => {
      const isSpokenFor = document.querySelector("dialog, :is(input, select):focus");
      if (["Backspace", "Escape"].includes(event.key) && !isSpokenFor) this.#chooser.back();
      const usual = document.querySelector("#question:focus") && document.querySelector("#choices .primary");
      if (event.key === "Enter" && !event.repeat && usual instanceof HTMLElement) {
        event.preventDefault(); // Else the key would go on to press a button of the dialog that this may open.
        usual.click();
      }
    });
  }

  /** @param {View} view @param {boolean} hasHints */
  follow(view, hasHints) {
    this.#view = view;
    this.#hasHints = hasHints;
    if (view.prompt?.id !== this.#answered) this.#answered = null;
    if (this.#answered === null) this.#chooser.follow(view);
    this.draw();
  }

  /** Take a lit thing, unless it could mean several picks. Says whether it did. @param {HTMLElement} thing */
  tryPick(thing) {
    const picks = picksOf(thing);
    if (picks.length !== 1 || !thing.matches(".pickable")) return false;
    reporting(() => this.#pick(picks));
    return true;
  }

  /** Buttons for whatever can be done with a thing now. @param {string[]} picks */
  async offers(picks) {
    const choose = (/** @type {string} */ label, /** @type {object} */ offer) =>
      button(label, "shortcut", { value: JSON.stringify(offer), class: "primary" });
    return [
      ...this.#chooser
        .offersOf(picks)
        .map((offer) => choose(_("Choose {option}", { option: offer.label }), offer)),
      ...(await this.#chooser.shortcutsTo(picks)).map((offer) => choose(offer.label, offer)),
    ];
  }

  draw() {
    const [view, panel, { place, picks }] = [this.#view, byId("choices"), this.#chooser];
    if (!view || !panel) return;
    panel.hidden = !view.you || view.status !== "playing";
    panel.setAttribute("aria-busy", String(this.#chooser.isFetching));
    panel.classList.toggle("active", Boolean(place));
    flag("mid-move", place?.taken.length);
    const rule = this.#chooser.rule;
    show(
      panel,
      place
        ? deciding(place, view, this.#box, rule, this.#hasHints)
        : waiting(view, this.#box, this.#answered !== null),
    );
    showTip(place, view, this.#box.guide);
    this.light();

    // Each new step is read out and is one Tab away, unless the user is busy elsewhere.
    const isElsewhere = document.querySelector("dialog, :is(input, select):focus");
    const isOnTheBoard = picks.length === 0 && document.querySelector(":is(#table, #hand, .masthead) :focus");
    if (place && place !== this.#drawn && !isElsewhere && !isOnTheBoard)
      byId("question")?.focus({ preventScroll: true });
    this.#drawn = place;
  }

  light() {
    const { place, picks } = this.#chooser;
    // A whole move names its cards, those of skipped steps too.
    const chosen = place?.preview ? thingsIn(place.preview.move) : picks;
    light(place?.step.options.map(({ pick }) => pick) ?? [], chosen);
  }

  /** @param {string[]} picks */
  async #pick(picks) {
    const [offer] = this.#chooser.offersOf(picks);
    if (offer) await this.#chooser.take(offer);
  }

  async #confirm() {
    const { place } = this.#chooser;
    const seat = this.#view?.you?.seat;
    if (!place?.preview || !place.step.move || seat === undefined) return;
    const { move, ends_game, risks } = place.preview;
    if (ends_game !== "no") {
      const explanation = [move.label, ...risks].map((sentence) => html("p", sentence));
      if (!(await confirmed(ENDINGS[ends_game], explanation, _("Make the move")))) return;
      if (place !== this.#chooser.place) return tell(TOO_LATE);
    }
    const key = outbox.add("/actions?moves=none", place.step.move, seat);
    this.#answered = place.step.prompt_id;
    learn();
    this.#chooser.clear();
    this.draw();
    try {
      await deliver(key);
    } finally {
      this.#answered = null;
      this.#feed.refresh();
    }
  }
}
