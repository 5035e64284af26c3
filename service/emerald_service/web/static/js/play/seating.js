// Taking, leaving and giving up seats, and the host's tools.

import { html } from "../dom.js";
import { _, BETWEEN_SENTENCES, rich } from "../language.js";
import { account, forgetGame, forgetSecret, keepSecrets } from "../net/credentials.js";
import { asHost, asPlayer, gameId, outbox, secrets } from "../net/game.js";
import { browserStore } from "../net/storage.js";
import { define } from "../ui/commands.js";
import { closeDialogs, confirmed, openDialog } from "../ui/dialog.js";
import { copyable } from "../ui/forms.js";
import { joinRematch } from "./rematch.js";

/** Send a join from the outbox, and keep the seat's token. @param {string} key */
export async function deliverJoin(key) {
  const joined = await outbox.send(key);
  if (joined) keepSecrets(gameId, { token: joined.token });
}

/** @param {string} title @param {string} advice @param {string} token */
function showSeatLink(title, advice, token) {
  const link = `${location.origin}/games/${gameId}#token=${token}`;
  openDialog(
    title,
    html("p.warning", _("Whoever has this link can play the seat."), BETWEEN_SENTENCES, advice),
    copyable(_("Secret link"), link),
  );
}

/** @param {string} reserved */
const invite = (reserved) => asHost("POST", "/invitations", { body: { reserved } });

/** @param {import("./table.js").Table} table */
export function defineSeating(table) {
  /** A command that changes the game. @param {(value: any) => Promise<unknown>} change */
  const changing = (change) => async (/** @type {unknown} */ value) => {
    if ((await change(value)) === false) return;
    closeDialogs();
    table.refresh();
  };
  const nameOf = (/** @type {string} */ seat) => html("bdi", table.summary.seats[Number(seat)].name);

  define({
    join: changing(async ({ name }) => {
      if (name) browserStore.set("name", name);
      // A join that was cut off is finished first, so that nobody takes two seats.
      const [unsent] = outbox.keys(null);
      await deliverJoin(unsent ?? outbox.add("/seats", account() ? {} : { name }, null));
    }),
    async leave() {
      const { token } = secrets();
      table.stop();
      try {
        await asPlayer("DELETE", `/seats/${table.summary.your_seat}`);
        if (token) forgetSecret(gameId, token);
      } finally {
        location.reload();
      }
    },
    invite: changing(async ({ reserved }) => {
      await invite(reserved.trim());
      /** @type {HTMLFormElement | null} */ (document.querySelector("[data-do=invite]"))?.reset();
    }),
    "invite-again": changing(invite),
    "add-bot": changing(({ bot }) => asHost("POST", "/bots", { body: { bot } })),
    "free-seat": changing((seat) => asHost("DELETE", `/seats/${seat}`)),
    async "delete-game"() {
      if (!(await confirmed(_("Delete this game?"), _("It is gone for everyone, for good."), _("Delete"))))
        return;
      await asHost("DELETE", "");
      table.stop();
      forgetGame(gameId);
      location.assign("/");
    },
    resign: changing(
      async () =>
        (await confirmed(
          _("Resign?"),
          _("You can no longer win. If two or more others remain, a bot plays on for you."),
          _("Resign"),
        )) && asPlayer("POST", "/resignation"),
    ),
    abort: changing(
      async () =>
        (await confirmed(_("Abort the game?"), _("It ends with no winner."), _("Abort"))) &&
        asHost("POST", "/abort"),
    ),
    remove: changing(
      async (seat) =>
        (await confirmed(
          rich(_("Remove {player}?"), { player: nameOf(seat) }),
          _("This resigns their seat."),
          _("Remove"),
        )) && (table.isHost ? asHost : asPlayer)("DELETE", `/seats/${seat}`),
    ),
    async replace(seat) {
      const explanation = _(
        "They lose the seat, everyone is told, and you get a link for their replacement.",
      );
      if (
        !(await confirmed(rich(_("Replace {player}?"), { player: nameOf(seat) }), explanation, _("Replace")))
      )
        return;
      const { token } = await asHost("POST", `/seats/${seat}/token`);
      showSeatLink(
        _("The replacement’s link"),
        _("Send it to the new player alone. It is shown only once."),
        token,
      );
    },
    "seat-link": () =>
      showSeatLink(
        _("Play on another device"),
        _("Open it there, and show it to nobody."),
        secrets().token ?? "",
      ),
    async "renew-token"() {
      const explanation = _(
        "This seat gets a new secret link. Every other device, terminal or person that has the old one loses the seat.",
      );
      if (!(await confirmed(_("Lock out other devices?"), explanation, _("Lock them out")))) return;
      table.stop();
      try {
        const { token } = await asPlayer("POST", `/seats/${table.summary.your_seat}/token`);
        keepSecrets(gameId, { token });
      } finally {
        location.reload();
      }
    },
    rematch: async () => location.assign(`/games/${await joinRematch(gameId)}`),
    "join-rematch": changing(() => joinRematch(String(table.summary.rematch_of))),
  });
}
