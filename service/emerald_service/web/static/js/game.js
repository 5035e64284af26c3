// The game's page: play or watch the game to its end, then offer it for replay.

import { byId, html } from "./dom.js";
import { _ } from "./language.js";
import { forgetRefusedSecret } from "./net/game.js";
import { Refusal } from "./net/http.js";
import { sitDown } from "./play/table.js";
import { callPlayer, setTitle } from "./ui/attention.js";
import { closeDialogs } from "./ui/dialog.js";

const hadSecret = /^#([^=]+$|(.*&)?(token|host|invite)=)/.test(location.hash);

function explanation({ code, message }, wasForgotten) {
  if (code === "not-found")
    return [_("No such game"), _("It may have expired or been deleted, or the link is cut short.")];
  if (code !== "unauthorized") return [_("This game cannot be shown"), message];
  if (wasForgotten) return [_("You no longer have this seat"), message];
  if (hadSecret) {
    return [
      _("This link does not open the game"),
      _("What follows its # is wrong or cut short, or its seat was freed."),
    ];
  }
  return [_("This game is private"), _("Ask a player for the link that ends in #invite=…")];
}

sitDown().catch(async (error) => {
  if (!(error instanceof Refusal)) throw error;
  const wasForgotten = error.code === "unauthorized" && (await forgetRefusedSecret());
  const [heading, advice] = explanation(error, wasForgotten);
  const back = html("a", { href: "/games" }, _("See the public games"));
  const watch = wasForgotten && html("a", { href: location.pathname }, _("Watch the game"));
  for (const id of ["status", "clock", "round", "menu"]) byId(id).hidden = true;
  closeDialogs();
  setTitle(heading);
  callPlayer("here", []);
  byId("game").hidden = true;
  byId("game").after(html("main.panel.column.notice", html("h2", heading), html("p", advice), watch, back));
});
