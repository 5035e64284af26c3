// The switch between languages. The server remembers the choice, and words the page afresh.

import { byId, html } from "../dom.js";
import { _, LANGUAGE } from "../language.js";
import { button, define, tell } from "./commands.js";

/** Each language's own name, by its code. @type {Record<string, string>} */
const names = JSON.parse(byId("catalogue")?.dataset.languages ?? "{}");

/** A button for each other language, and a word on where this one's translation comes from. */
export const languageSwitch = () => [
  ...Object.entries(names)
    .filter(([code]) => code !== LANGUAGE)
    .map(([code, name]) => button(name, "language", { value: code, lang: code })),
  LANGUAGE !== "en" && html("p.faint", _("This translation was made by a language model.")),
];

define({
  async language(code) {
    const reply = await fetch(`/?lang=${code}`, { method: "HEAD" }).catch(() => null);
    if (!reply?.ok) return tell(_("The language cannot be changed just now."));
    // A language in the address would overrule the choice.
    const address = new URL(location.href);
    address.searchParams.delete("lang");
    history.replaceState(null, "", address);
    location.reload();
  },
});
