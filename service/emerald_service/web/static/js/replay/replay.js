// Stepping through a finished game.

import { byId, flag, html, onNewWidth, show } from "../dom.js";
import { _, BETWEEN_SENTENCES } from "../language.js";
import { keepInLink, link, numberInLink } from "../link.js";
import { playerHeaders } from "../net/credentials.js";
import { asPlayer, gameId, secrets, sharedLink } from "../net/game.js";
import { tabStore } from "../net/storage.js";
import { isRoutine, isTalk } from "../panels/log.js";
import { button, define, reporting, tell } from "../ui/commands.js";
import { openDialog } from "../ui/dialog.js";
import { download } from "../ui/download.js";
import { copyable } from "../ui/forms.js";
import { chart, moveAt } from "./chart.js";
import { Controls } from "./controls.js";
import { ratingChanges } from "./ratings.js";
import { result } from "./result.js";
import { Coach } from "./review.js";
import { Tape } from "./tape.js";

const SPECTATOR = "spectator";

define({ download: () => download(`/v1/games/${gameId}/record`, playerHeaders(secrets()), `game-${gameId}.json`) });

export const hasSeenEnding = () => Boolean(tabStore.get(`ending:${gameId}`));

function caption(latest) {
  const told = latest.filter((event) => event.type !== "turn-started" && !isTalk(event));
  const notable = told.filter((event) => !isRoutine(event));
  return (notable.length > 0 ? notable : told).map(({ text }) => text).join(BETWEEN_SENTENCES);
}

/** `ending` is the game's last scene. Returns a function to call with each later one, as talk arrives. */
export function offerReplay(screen, ending, finalCount, knowsEnding) {
  let controls;
  let isRevealed = false;
  // Earlier talk may give away the ending, but what is said while the page is open is for now.
  const firstNewSeq = ending.log.length + 1;
  const setOutcome = (isShown) => {
    byId("outcome").hidden = !isShown;
    byId("reveal").hidden = isShown;
    controls?.redraw();
  };
  const showOutcome = () => {
    setOutcome(true);
    byId("board").scrollTop = 0;
    byId("game").dispatchEvent(new Event("outcome"));
    if (isRevealed) return;
    isRevealed = true;
    tabStore.set(`ending:${gameId}`, true);
    show(byId("reveal"), _("Final count"));
    show(byId("result"), result(ending.view, finalCount));
    reporting(async () => byId("result").append((await ratingChanges(ending.view)) ?? ""));
  };
  define({ "put-away": () => setOutcome(false) });
  if (knowsEnding) {
    showOutcome();
    screen.draw(ending);
  }

  reporting(async () => {
    const { seats, threshold, you } = ending.view;
    const { scores } = await asPlayer("GET", "/scores");
    const last = scores.length - 1;
    const ownSeat = link.get("seat") === SPECTATOR ? null : (you?.seat ?? null);
    const wanted = { at: numberInLink("at", last), seat: numberInLink("seat", seats.length - 1) };
    if (link.has("at") && wanted.at === null) tell(_("The link names no move of this game. They go from 0 to {last}.", { last }));
    else if (link.has("seat") && link.get("seat") !== SPECTATOR && wanted.seat === null) tell(_("The link names no seat of this game."));
    controls = new Controls({ at: wanted.at ?? (knowsEnding ? last : 0), seat: wanted.seat ?? ownSeat }, last, seats);
    const tape = new Tape();
    const coach = new Coach(controls, seats, last);

    const frame = byId("chart");
    const drawChart = () =>
      last > 0 && frame.clientWidth > 0 && show(frame, chart(scores, seats, threshold, controls.at, frame.clientWidth));
    onNewWidth(frame, drawChart);
    frame.addEventListener("click", (event) => {
      controls.goTo(moveAt(event.clientX - frame.getBoundingClientRect().left, frame.clientWidth, last));
    });
    define({ reveal: () => (isRevealed ? showOutcome() : controls.goTo(last)) });

    // One position is fetched at a time, so a drag along the slider skips those that it has already passed.
    for await (const { at, seat } of controls.choices()) {
      if (at === last && !isRevealed) showOutcome();
      drawChart();
      const scene = await tape.scene(at, seat);
      const later = at === last ? ending.log.slice(scene.log.length) : [];
      const isSaid = ({ seq }) => isRevealed || seq <= scene.log.length || seq >= firstNewSeq;
      screen.draw({ ...scene, log: scene.log.concat(later), talk: ending.log.filter(isTalk).filter(isSaid) });
      coach.draw(at, seat);
      show(byId("caption"), at === 0 ? _("The cards are dealt.") : caption(scene.latest));
      show(byId("move-number"), _("Move {at} of {last}", { at, last }));
      const { prompt } = scene.view;
      flag("counting", !byId("outcome").hidden && !prompt);
      show(byId("listed"), prompt && button(_("Moves on offer"), "listed", { class: "quiet" }));
      define({
        listed: () => openDialog(prompt.text, html("ol", prompt.moves.map((move) => html("li", move.label)))),
        share: () => openDialog(_("Share this moment"), copyable(_("Link"), sharedLink({ at, seat: seat ?? SPECTATOR }))),
      });
      keepInLink({ at: at === last && knowsEnding ? null : at, seat: seat ?? (you ? SPECTATOR : null) });
    }
  });

  return (scene) => {
    ending = scene;
    controls?.redraw();
  };
}
