// Calling a player back to the tab: its title, its icon, and a notification if they asked for one.

import { _ } from "../language.js";
import { browserStore } from "../net/storage.js";
import { button, define, tell } from "./commands.js";
import { closeDialogs } from "./dialog.js";

/** @type {Map<string, Notification | null>} */
const announced = new Map();

const wantsNotifications = () =>
  browserStore.get("notify") && "Notification" in window && Notification.permission === "granted";

/**
 * @param {string} title The page's own title.
 * @param {{id: string, title: string}[]} awaiting The games in which it is the user's move.
 */
export function callPlayer(title, awaiting) {
  document.title = awaiting.length > 0 ? _("Your move · {title}", { title }) : title;
  const icon = `/watch/${awaiting.length > 0 ? "your-move" : "emerald"}.svg`;
  document.querySelector(`link[rel=icon]:not([href="${icon}"])`)?.setAttribute("href", icon);

  for (const [id, notification] of announced) {
    if (awaiting.some((game) => game.id === id)) continue;
    notification?.close();
    announced.delete(id);
  }
  for (const game of awaiting.filter(({ id }) => !announced.has(id))) {
    announced.set(game.id, wantsNotifications() && !document.hasFocus() ? notify(game) : null);
  }
}

/** @param {{id: string, title: string}} game */
function notify({ id, title }) {
  try {
    // The tag makes one notification of those that several tabs send.
    const notification = new Notification(_("Your move"), {
      body: title,
      tag: id,
      icon: "/watch/your-move.svg",
    });
    notification.addEventListener("click", () => window.focus());
    return notification;
  } catch {
    return null; // Phones allow notifications only from a service worker.
  }
}

export const notificationButton = () =>
  button(wantsNotifications() ? _("Stop notifying me") : _("Notify me when it is my move"), "notify");

define({
  async notify() {
    const isWanted = !wantsNotifications();
    closeDialogs();
    if (isWanted && (!("Notification" in window) || (await Notification.requestPermission()) !== "granted")) {
      return tell(_("This browser does not allow notifications here. They need HTTPS and your permission."));
    }
    browserStore.set("notify", isWanted);
    tell(
      isWanted ? _("You will be notified while a tab of this site is open.") : _("Notifications are off."),
    );
  },
});
