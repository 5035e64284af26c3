// The game's page, from the lobby to the replay. It joins the feed to all that draws or acts.

import { Box } from "../box.js";
import { byId, flag, html, show } from "../dom.js";
import { _ } from "../language.js";
import { link } from "../link.js";
import { asPlayer, gameId, openGame, outbox, readSummary, secrets } from "../net/game.js";
import { isRefusal } from "../net/http.js";
import { tabStore } from "../net/storage.js";
import { hasSeenEnding, offerReplay } from "../replay/replay.js";
import { Screen } from "../screen.js";
import { callPlayer, setTitle } from "../ui/attention.js";
import { followCalls } from "../ui/calls.js";
import { button, define, isSecondClick, reporting } from "../ui/commands.js";
import { botNames } from "../ui/games.js";
import { readRulebook } from "../ui/rulebook.js";
import { gameTitle } from "../words.js";
import { openNote } from "./explain.js";
import { Feed } from "./feed.js";
import { picksOf } from "./lights.js";
import { lobby } from "./lobby.js";
import { defineMenu } from "./menu.js";
import { deliver, Mover } from "./moving.js";
import { announceTakeBacks, drawRecap, openRecap } from "./recap.js";
import { borrowInvite, joinRematch, playedBefore } from "./rematch.js";
import { defineSeating, deliverJoin } from "./seating.js";
import { Tabs } from "./tabs.js";
import { introduce, isIntroduced } from "./tips.js";

/** Open the game, and finish whatever a reload cut off. */
async function arrive() {
  let summary = await openGame().catch(async (error) => {
    if (!isRefusal(error) || error.field !== "Emerald-Invite" || !(await borrowInvite())) throw error;
    return readSummary();
  });
  for (const key of outbox.keys(null)) {
    await reporting(() => deliverJoin(key));
    summary = await readSummary();
  }
  // A rematch's link seats its players, but not one who has left, or who came to look before choosing.
  if (!tabStore.get(`offered:${gameId}`) && (await playedBefore(summary))) {
    await reporting(() => joinRematch(String(summary.rematch_of)));
    summary = await readSummary();
  }
  if (summary.rematch_of) tabStore.set(`offered:${gameId}`, true);
  for (const key of outbox.keys(summary.your_seat)) await reporting(() => deliver(key));
  return summary;
}

/** Follow the game for as long as the page is open. */
export async function sitDown() {
  const calls = followCalls(gameId);
  const summary = await arrive();
  const feed = new Feed();
  const scenes = feed.scenes();
  // Together, since each round trip counts on a phone.
  const [edition, guide, first] = await Promise.all([
    asPlayer("GET", "/edition"),
    asPlayer("GET", "/guide"),
    scenes.next(),
    calls,
  ]);
  const table = new Table(summary, new Box(edition, guide), feed);
  await table.draw(first.value);
  readRulebook();
  await table.follow(scenes);
}

export class Table {
  #feed;
  #mover;
  #tabs;
  #screen;
  #scene = /** @type {Scene} */ ({});
  /** @type {((scene: Scene) => void) | null} */
  #replay = null;
  /** @type {string[] | null} */
  #bots = null;
  /** For the prompt that the player has now. @type {Api["Recap"] | null} */
  #recap = null;
  #isStopped = false;

  /** @param {Summary} summary @param {Box} box @param {Feed} feed */
  constructor(summary, box, feed) {
    this.#feed = feed;
    this.#tabs = new Tabs(() => this.summary.your_seat);
    this.summary = summary;
    this.box = box;
    this.#mover = new Mover(this.#feed, box);
    this.#screen = new Screen(summary, box, () =>
      this.#replay ? this.#replay(this.#scene) : this.#mover.light(),
    );
    defineMenu(this);
    defineSeating(this);
    define({
      say: ({ text }) => this.#say(text),
      recap: () => this.#recap && openRecap(this.#recap, this.#scene),
    });
    byId("game")?.addEventListener("click", (event) => this.#onClick(event));
  }

  get view() {
    return this.#scene.view;
  }

  get isHost() {
    return Boolean(secrets().host || this.summary.is_host);
  }

  refresh() {
    this.#feed.refresh();
  }

  /** Take no notice of the game any more, because this page is about to go. */
  stop() {
    this.#isStopped = true;
  }

  /** @param {AsyncGenerator<Scene>} scenes */
  async follow(scenes) {
    try {
      for await (const scene of scenes) await this.draw(scene);
    } catch (error) {
      if (!this.#isStopped) throw error;
    }
  }

  /** @param {Scene} scene */
  async draw(scene) {
    const { view } = scene;
    const before = this.view?.status;
    const isNewPrompt = view.prompt?.id !== this.view?.prompt?.id;
    if (view.status !== (before ?? this.summary.status)) this.box.guide = await asPlayer("GET", "/guide");
    // During play, the view has all of the summary that changes.
    if (before ? before !== "playing" || view.status !== "playing" : view.status !== this.summary.status)
      this.summary = await readSummary();
    if (view.status === "open" && this.isHost) this.#bots ??= await botNames();
    const isExpected = await playedBefore(this.summary);
    // A restore from backup has undone the ending.
    if (this.#replay && view.status !== "finished") location.reload();
    if (before) announceTakeBacks(scene.log.slice(this.#scene.log.length));
    this.#scene = scene;

    const { your_seat: seat } = this.summary;
    const title = gameTitle(this.summary);
    setTitle(title);
    callPlayer("here", view.prompt ? [{ id: gameId, title, deadline: view.deadline }] : []);
    show(
      byId("lobby"),
      view.status === "open" && lobby(this.summary, this.isHost, this.#bots ?? [], isExpected),
    );
    byId("say")?.toggleAttribute("hidden", seat === null);
    flag("seated", seat !== null);
    byId("menu")?.removeAttribute("hidden");
    // The last scores would spoil a replay.
    this.#tabs.draw(view.status === "playing" ? view.seats : []);
    if (isNewPrompt) this.#recap = null;
    drawRecap(scene, this.#recap);

    if (view.status === "finished") {
      // Whoever saw the game end, or played in it, has no ending to be spoiled.
      const knowsEnding = Boolean(before) || ((seat !== null || hasSeenEnding()) && !link.has("at"));
      this.#replay ??= offerReplay(this.#screen, scene, this.box.guide.final_count, knowsEnding);
      this.#replay(scene);
      show(byId("rematch"), this.#rematch());
    } else this.#drawBoard();
    this.#mover.follow(view, this.summary.hints);
    if (view.status === "playing" && view.you && !isIntroduced()) introduce(this.box.guide);
    // Last, so that nothing else waits for it.
    if (view.prompt && isNewPrompt) {
      this.#recap = await asPlayer("GET", "/recap");
      drawRecap(scene, this.#recap);
      this.#drawBoard();
      this.#mover.light();
    }
  }

  /** A player who is to move is shown all that the others did, not only their last move. */
  #drawBoard() {
    const news = this.#recap?.news ?? [];
    this.#screen.draw(news.length > 0 ? { ...this.#scene, latest: news } : this.#scene);
  }

  #rematch() {
    const { rematch, tournament, your_seat: seat } = this.summary;
    if (tournament) return html("a", { href: `/tournaments/${tournament}` }, _("Back to the tournament"));
    if (seat !== null)
      return button(rematch ? _("Join the rematch") : _("Rematch"), "rematch", { class: "primary" });
    return rematch && html("a", { href: `/games/${rematch}` }, _("Watch the rematch"));
  }

  /** @param {MouseEvent} event */
  #onClick(event) {
    const thing = event.target instanceof Element && event.target.closest("[data-about]:not([data-do])");
    if (!(thing instanceof HTMLElement) || isSecondClick(event) || this.#mover.tryPick(thing)) return;
    reporting(() => openNote(thing, this.#screen.view, this.box, this.#mover.offers(picksOf(thing))));
  }

  /** @param {string} text */
  async #say(text) {
    const input = /** @type {HTMLInputElement} */ (document.querySelector("#say input"));
    const key = outbox.add("/messages", { text }, this.summary.your_seat);
    await outbox.send(key);
    // Cleared only now, so that a refused line can be put right.
    if (input.value === text) input.value = "";
    this.refresh();
  }
}
