// Calling a player back to the tab: its title, its icon, and a notification if they asked for one.

import { _ } from "../language.js";
import { browserStore } from "../net/storage.js";
import { button, define, tell } from "./commands.js";
import { closeDialogs } from "./dialog.js";
import { countdown } from "./time.js";

/** @typedef {{id: string, title: string, deadline?: string | null, heading?: string}} Call A game that awaits the user. */

// A phone allows notifications only from a push service, and freezes the tab that would send them.
const CAN_NOTIFY = "Notification" in window && isSecureContext && !/Android|Mobile/.test(navigator.userAgent);

/** @type {Map<string, Notification | null>} */
const announced = new Map();
/** By the part of the page that learned of them. @type {Map<string, Call[]>} */
const calls = new Map();
let pageTitle = document.title;

const wantsNotifications = () =>
  CAN_NOTIFY && browserStore.get("notify") && Notification.permission === "granted";

/** The one with the least time left first. @param {Call[]} awaiting */
export const byUrgency = (awaiting) =>
  [...awaiting].sort((a, b) => (a.deadline ?? "never").localeCompare(b.deadline ?? "never"));

/** @param {string} title The page's own. */
export function setTitle(title) {
  pageTitle = title;
  drawTab();
}

function drawTab() {
  const [call] = byUrgency([...calls.values()].flat());
  const parts = [
    call && (call.heading ?? _("Your move")),
    call?.deadline && countdown(call.deadline),
    pageTitle,
  ];
  const title = parts.filter(Boolean).join(" · ");
  if (document.title !== title) document.title = title;
  const icon = `/watch/${call ? "your-move" : "emerald"}.svg`;
  document.querySelector(`link[rel=icon]:not([href$="${icon.slice(6)}"])`)?.setAttribute("href", icon);
}

setInterval(drawTab, 1000);

/** @param {string} source @param {Call[]} games All that this source now knows to await the user. */
export function callPlayer(source, games) {
  const awaiting = [...calls.set(source, games).values()].flat();
  drawTab();
  for (const [id, notification] of announced) {
    if (awaiting.some((game) => game.id === id)) continue;
    notification?.close();
    announced.delete(id);
  }
  for (const game of awaiting) {
    if (!announced.has(game.id))
      announced.set(game.id, wantsNotifications() && !document.hasFocus() ? notify(game) : null);
  }
}

/** @param {Call} game */
function notify({ id, title, heading = _("Your move") }) {
  try {
    // The tag makes one notification of those that several tabs send.
    const notification = new Notification(heading, {
      body: title,
      tag: id,
      icon: "/watch/your-move.svg",
    });
    notification.addEventListener("click", () => window.focus());
    return notification;
  } catch {
    return null; // A phone that passes for a desktop.
  }
}

export const notificationButton = () =>
  CAN_NOTIFY &&
  button(wantsNotifications() ? _("Stop notifying me") : _("Notify me when it is my move"), "notify");

define({
  async notify() {
    const isWanted = !wantsNotifications();
    closeDialogs();
    if (isWanted && (await Notification.requestPermission()) !== "granted") {
      return tell(_("Notifications need your permission. Give it in your browser’s settings for this site."));
    }
    browserStore.set("notify", isWanted);
    tell(
      isWanted ? _("You will be notified while a tab of this site is open.") : _("Notifications are off."),
    );
  },
});
