// Some servers let only those with the operator's key create games and accounts.

import { html } from "../dom.js";
import { _ } from "../language.js";
import { isRefusal } from "../net/http.js";
import { browserStore } from "../net/storage.js";
import { filledIn } from "./dialog.js";
import { field, submit } from "./forms.js";

/**
 * Send a request, and ask for the operator's key if the service wants it.
 * @template T @param {(headers: Record<string, string>) => Promise<T>} send @returns {Promise<T>}
 */
export async function withOperatorKey(send) {
  for (;;) {
    const key = browserStore.get("operator-key");
    try {
      return await send(key ? { "Emerald-Operator-Key": key } : {});
    } catch (error) {
      if (!isRefusal(error) || error.field !== "Emerald-Operator-Key") throw error;
      const fields = await filledIn(
        _("This server needs the operator’s key"),
        html(
          "p",
          key
            ? _("That key was refused. Ask whoever runs the server.")
            : _("Ask whoever runs the server for it."),
        ),
        field(_("Operator’s key"), "key", {
          type: "password",
          required: "",
          pattern: "[ -~]+",
          autofocus: "",
        }),
        submit(_("Continue")),
      );
      browserStore.set("operator-key", fields?.key);
      if (!fields) throw error;
    }
  }
}
