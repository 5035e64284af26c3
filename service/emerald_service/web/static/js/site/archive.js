// Opening a record from a file, and saving an export.

import { html } from "../dom.js";
import { _ } from "../language.js";
import { asAccount } from "../net/account.js";
import { accountHeaders } from "../net/credentials.js";
import { invalid } from "../net/http.js";
import { button, define } from "../ui/commands.js";
import { filledIn } from "../ui/dialog.js";
import { download } from "../ui/download.js";
import { choice, field, submit } from "../ui/forms.js";
import { withOperatorKey } from "../ui/operator.js";

const LARGEST_MEGABYTES = 50;

/** @param {string} [tournament] With none, the account's own games. */
export const exportButton = (tournament = "") =>
  button(_("Download all the games"), "export", { value: tournament });

export const recordOpener = () =>
  html(
    "section.panel",
    html("h2", _("Replay a saved game")),
    html(
      "form.inline.wraps",
      { "data-do": "import" },
      field(_("A record or an export"), "file", { type: "file", accept: ".json,.jsonl", required: "" }),
      submit(_("Open the replay")),
    ),
  );

/** @param {string} detail */
const refusal = (detail) => invalid("file", detail);

/** The one record of a record's file, or all those of an export. @param {File} file @returns {Promise<any[]>} */
async function recordsIn(file) {
  if (file.size > LARGEST_MEGABYTES * 1e6) {
    throw refusal(_("A file may hold up to {size} MB here.", { size: LARGEST_MEGABYTES }));
  }
  const bytes = await file.arrayBuffer();
  for (const split of [(/** @type {string} */ text) => [text], linesOf]) {
    try {
      return split(new TextDecoder("utf-8", { fatal: true }).decode(bytes)).map((one) => JSON.parse(one));
    } catch {
      continue;
    }
  }
  return [];
}

const linesOf = (/** @type {string} */ text) => text.split("\n").filter((line) => line.trim());

/** @param {any[]} records */
async function chosen(records) {
  if (records.length === 0) throw refusal(_("This is not a game’s record in UTF-8, or it is damaged."));
  if (records.length === 1) return records[0];
  /** @type {[number, string][]} */
  const options = records.map((record, index) => [
    index,
    [index + 1, String(record?.created_at ?? "").slice(0, 10), record?.options?.names].flat().join(" · "),
  ]);
  const fields = await filledIn(_("Which game?"), choice(_("Game"), "index", options), submit(_("Open")));
  return fields ? records[Number(fields.index)] : undefined;
}

define({
  export: (tournament) =>
    tournament
      ? download(`/v1/tournaments/${tournament}/export`, accountHeaders(), `tournament-${tournament}.jsonl`)
      : download("/v1/me/export", accountHeaders(), "games.jsonl"),
  async import({ file }) {
    const body = await chosen(await recordsIn(file));
    if (body === undefined) return;
    /** @type {Api["Imported"]} */
    const game = await withOperatorKey((headers) => asAccount("POST", "/v1/imports", { body, headers }));
    location.assign(`/games/${game.id}#invite=${game.invite}`);
  },
});
