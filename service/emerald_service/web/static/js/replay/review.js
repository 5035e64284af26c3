// The coach's review of a finished game: a panel beside the final count, and advice at each decision.

import { byId, flag, html, onNewWidth, show } from "../dom.js";
import { _, percent, rich } from "../language.js";
import { keepSecrets } from "../net/credentials.js";
import { asPlayer } from "../net/game.js";
import { poll } from "../net/holds.js";
import { player } from "../pieces/player.js";
import { advise } from "../play/lights.js";
import { button, define } from "../ui/commands.js";
import { withOperatorKey } from "../ui/operator.js";
import { chances, moveAt } from "./chances.js";

/** @typedef {Api["Review"]} Review */
/** @typedef {Api["Decision"]} Decision */

/** @param {Decision} decision */
const fall = ({ chance, loss }) => ({ before: percent(chance), after: percent(Math.max(0, chance - loss)) });

export class Coach {
  #controls;
  #seats;
  #last;
  /** @type {Api["Reviews"] | null} */
  #reviews = null;
  /** Whose review is open. It follows "View as", unless that is the spectator. */
  #seat = 0;
  /** The move at which the map is to be brought into sight. @type {number | null} */
  #visited = null;

  /** @param {import("./controls.js").Controls} controls @param {View["seats"]} seats @param {number} last */
  constructor(controls, seats, last) {
    this.#controls = controls;
    this.#seats = seats;
    this.#last = last;
    define({
      review: () => this.#fetch(),
      "review-seat": (seat) => controls.goTo(controls.at, seat),
      "turning-point": (at) => this.#visit(Number(at)),
      practise: (at) => this.#practise(Number(at)),
    });
    const panel = /** @type {HTMLElement} */ (byId("review"));
    panel.addEventListener("click", (event) => this.#onClick(event));
    onNewWidth(panel, () => this.#drawPanel());
    this.#drawPanel();
  }

  /** Call it once the table shows what `seat` saw at move `at`. @param {number} at @param {number | null} seat */
  draw(at, seat) {
    this.#seat = seat ?? this.#seat;
    this.#drawPanel();
    const review = seat === null ? undefined : this.#reviews?.seats[seat];
    const decision = review?.decisions.find((one) => one.at === at);
    show(byId("advice"), review && decision && advice(review, decision));
    flag("advising", decision);
    advise(decision?.best);
    if (this.#visited !== at) return;
    this.#visited = null;
    const lit = document.querySelector("#board .advised");
    (lit ?? byId("map"))?.scrollIntoView({ block: lit ? "center" : "start" });
  }

  async #fetch() {
    this.#reviews = await asPlayer("POST", "/review");
    this.#drawPanel();
    while (this.#reviews?.status === "waiting") {
      const ask = (/** @type {number} */ wait, /** @type {AbortSignal | undefined} */ signal) =>
        asPlayer("GET", "/review", { query: { wait }, signal });
      this.#reviews = (await poll(ask)) ?? this.#reviews;
    }
    this.#controls.redraw();
  }

  /** @param {number} at */
  #visit(at) {
    this.#visited = at;
    byId("game")?.dispatchEvent(new Event("outcome"));
    this.#controls.goTo(at, this.#seat);
  }

  /** @param {number} at */
  async #practise(at) {
    const body = { at, seat: this.#seat };
    const { id, token } = await withOperatorKey((headers) =>
      asPlayer("POST", "/practice", { body, headers }),
    );
    keepSecrets(id, { token });
    location.assign(`/games/${id}`);
  }

  /** A click on the chart goes to the nearest decision. @param {MouseEvent} event */
  #onClick({ target, clientX }) {
    const frame = target instanceof Element && target.closest("#chances");
    if (!frame) return;
    const mark = target.closest("[data-at]");
    if (mark) return this.#visit(Number(mark.getAttribute("data-at")));
    const move = moveAt(clientX - frame.getBoundingClientRect().left, frame.clientWidth, this.#last);
    const moves = this.#reviews?.seats[this.#seat].decisions.map(({ at }) => at) ?? [];
    this.#controls.goTo(moves.sort((a, b) => Math.abs(a - move) - Math.abs(b - move))[0], this.#seat);
  }

  #drawPanel() {
    const review = this.#reviews?.seats[this.#seat];
    const heading = html("h2", _("Review"));
    if (!review) {
      const offer = [
        html(
          "p",
          _("The coach judges each decision on what its player then knew, and shows what was better."),
        ),
        html("p", button(_("Review the game"), "review", { class: "primary" })),
      ];
      const waiting = html("p", { "aria-live": "polite" }, _("The coach is going over the game…"));
      return show(byId("review"), heading, this.#reviews ? waiting : offer);
    }
    const seats = this.#seats.map((one) =>
      button(player(one), "review-seat", {
        value: one.seat,
        "aria-pressed": String(one.seat === this.#seat),
      }),
    );
    const width = byId("chances")?.clientWidth ?? 0;
    const canDraw = width > 0 && review.decisions.length > 0;
    show(
      byId("review"),
      html("div.buttons", heading, seats),
      html("p.faint", summary(review)),
      html("div", { id: "chances" }, canDraw && chances(review, this.#controls.at, this.#last, width)),
      turningPoints(review),
    );
    // The chart is as wide as its frame, which has only now been put on the page.
    if (byId("chances")?.clientWidth !== width) this.#drawPanel();
  }
}

/** @param {Review} review */
const summary = ({ decisions, mean_loss }) =>
  decisions.length > 0
    ? _("The chance of winning, on what was then known. A decision gave up {loss} of it on average.", {
        loss: percent(mean_loss, 1),
      })
    : _("This seat had no decision to make.");

/** @param {Review} review */
function turningPoints({ decisions, turning_points }) {
  if (turning_points.length === 0)
    return decisions.length > 0 && html("p", _("The coach found no clear mistake."));
  const entry = (/** @type {Decision} */ one) => {
    const label = _("{before} to {after}: {move}", { ...fall(one), move: one.move.label });
    return html("li", button(label, "turning-point", { value: one.at, class: "quiet" }));
  };
  const worst = decisions.filter(({ at }) => turning_points.includes(at));
  return html("ol", { "aria-label": _("Turning points") }, worst.map(entry));
}

/** @param {Review} review @param {Decision} decision */
function advice({ turning_points }, decision) {
  const { at, move, best, loss, why } = decision;
  const { before, after } = fall(decision);
  const [played, better] = [move, best].map(({ label }) => html("b", label));
  const verdict =
    loss > 0
      ? [
          html(
            "p.played",
            rich(_("Played, for a chance of {chance}: {move}"), { chance: after, move: played }),
          ),
          html(
            "p.better",
            rich(_("Better, for a chance of {chance}: {move}"), { chance: before, move: better }),
          ),
        ]
      : html(
          "p.better",
          rich(_("Well played, for a chance of {chance}: {move}"), { chance: before, move: played }),
        );
  const next = turning_points.find((point) => point > at);
  return [
    html("div", verdict, html("p", why)),
    html(
      "div.buttons",
      button(_("Try it from here"), "practise", { value: at, class: "primary" }),
      next !== undefined && button(_("Next turning point"), "turning-point", { value: next }),
    ),
  ];
}
