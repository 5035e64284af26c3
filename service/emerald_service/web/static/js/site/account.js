// Signing in and out, and an account's settings.

import { html } from "../dom.js";
import { _, COMMA, dated, pgettext, rich } from "../language.js";
import { asAccount } from "../net/account.js";
import { account, headersFor, keptGames, setAccount } from "../net/credentials.js";
import { invalid, isRefusal, request } from "../net/http.js";
import { notificationButton } from "../ui/attention.js";
import { button, define, tell } from "../ui/commands.js";
import { confirmed, filledIn, openDialog } from "../ui/dialog.js";
import { copyable, field, submit } from "../ui/forms.js";
import { withOperatorKey } from "../ui/operator.js";
import { table } from "../ui/table.js";
import { exportButton } from "./archive.js";
import { claimGame } from "./inbox.js";
import { profileLink, showPage } from "./page.js";

const NEW_PASSWORD = { type: "password", autocomplete: "new-password", required: "" };
const CURRENT_PASSWORD = { ...NEW_PASSWORD, autocomplete: "current-password" };
const NAME = { autocomplete: "username", autocapitalize: "none", required: "" };
const PASSWORD_RULE = _("At least 8 characters.");

/** @param {string} title @param {string} command @param {...Content} content */
const form = (title, command, ...content) =>
  html(
    "section.panel",
    { "aria-label": title },
    html("h2", title),
    html("form.fields", { "data-do": command }, content),
  );

/** A new account takes over the games of this browser. @param {import("../net/credentials.js").Account} signedIn */
async function signIn(signedIn, isNew = false) {
  await setAccount(signedIn);
  if (isNew) await Promise.allSettled(keptGames().map(claimGame));
  const next = new URLSearchParams(location.search).get("next") ?? "";
  // Only a page of this site, whatever the link says.
  location.assign(/^(\/[\w-]+)+$/.test(next) ? next : "/");
}

/**
 * A request for which the server may want the password. Says whether it was made.
 * @param {string} method @param {string} path @param {object} [body]
 */
async function withPassword(method, path, body) {
  try {
    await asAccount(method, path, { body });
  } catch (error) {
    if (!isRefusal(error, "forbidden")) throw error;
    const asked = field(_("Current password"), "current_password", CURRENT_PASSWORD);
    const proof = await filledIn(_("Is it you?"), asked, submit(_("Go on")));
    if (!proof) return false;
    await asAccount(method, path, { body: { ...body, ...proof } });
  }
  return true;
}

function signInPage() {
  showPage(
    _("Sign in"),
    html(
      "p",
      _(
        "You can play without an account. With one, your games follow you to any device, and you can play rated games and tournaments.",
      ),
    ),
    html(
      "div.side-by-side",
      form(
        _("I have an account"),
        "login",
        field(_("Name"), "name", NAME),
        field(_("Password"), "password", CURRENT_PASSWORD),
        submit(_("Sign in")),
      ),
      form(
        _("I am new here"),
        "register",
        field(_("Name"), "name", NAME, _("2 to 30 letters, digits, - or _, with no spaces.")),
        field(_("Password"), "password", NEW_PASSWORD, PASSWORD_RULE),
        submit(_("Register")),
        html("p.faint", _("There is no e-mail, so a lost password cannot be sent to you.")),
      ),
      form(
        _("I have a key"),
        "use-key",
        field(_("Key"), "key", { type: "password", required: "" }, _("It begins with em_.")),
        submit(_("Use the key")),
      ),
    ),
  );
}

/** @param {string} kind */
const keySource = (kind) =>
  ({ register: _("Registering"), login: _("Signing in"), operator: _("The operator") })[kind] ??
  _("Made for a bot or a script");

/** @param {string} name */
const blockRow = (name) =>
  html("li", profileLink(name), " ", button(_("Unblock"), "unblock", { value: name }));

/** @param {Api["Key"]} key @param {boolean} isInUse */
const keyRow = ({ id, label, created_at, kind }, isInUse) =>
  html(
    "tr",
    { "data-key": id },
    html("td", html("bdi", label || id)),
    html("td", keySource(kind)),
    html("td", dated(created_at, { dateStyle: "medium" })),
    html(
      "td",
      isInUse
        ? _("This browser")
        : button(_("Revoke"), "revoke", { value: id, "aria-label": _("Revoke {key}", { key: label || id }) }),
    ),
  );

export async function accountPage() {
  if (!account()) return signInPage();
  const paths = ["/v1/me", "/v1/me/keys", "/v1/me/blocks?limit=100"];
  const [me, { keys }, { blocks }] = /** @type {[Api["Account"], Api["KeyList"], Api["BlockList"]]} */ (
    await Promise.all(paths.map((path) => asAccount("GET", path)))
  );
  showPage(
    _("Your account"),
    html(
      "div.buttons",
      html("p", rich(_("Signed in as {name}"), { name: profileLink(me.name) })),
      button(_("Sign out"), "logout"),
      notificationButton(),
    ),
    html(
      "div.side-by-side",
      form(
        _("Password"),
        "set-password",
        field(_("New password"), "password", NEW_PASSWORD, PASSWORD_RULE),
        submit(_("Set the password")),
        me.has_password &&
          html("p.faint", _("This signs you out everywhere else, and ends the keys made there.")),
      ),
      (me.webhook_url || me.webhook_hosts.length > 0) &&
        form(
          _("Webhook"),
          "set-webhook",
          field(
            _("A Slack or Discord address to tell when it is your move"),
            "webhook_url",
            {
              type: "url",
              value: me.webhook_url,
            },
            _("It must be on one of: {hosts}.", { hosts: me.webhook_hosts.join(COMMA) }),
          ),
          submit(_("Save the webhook")),
          me.webhook_status && html(me.webhook_status.ok ? "p.faint" : "p.warning", me.webhook_status.detail),
        ),
      form(
        _("Blocked accounts"),
        "block",
        field(_("An account that may not invite you, or meet you in the queue"), "name", { required: "" }),
        submit(_("Block")),
        blocks.length > 0 &&
          html(
            "ul",
            blocks.map(({ name }) => blockRow(name)),
          ),
      ),
    ),
    html(
      "section",
      html("h2", _("Keys")),
      html("p.faint", _("Each browser, terminal or script that acts for you has a key.")),
      table(
        _("Keys"),
        [_("Key"), _("From"), _("Made"), pgettext("of a key", "Use")],
        keys.map((key) => keyRow(key, key.id === me.key_id)),
      ),
      html(
        "form.inline",
        { "data-do": "add-key" },
        field(_("Label of a new key"), "label"),
        submit(_("Make a key")),
      ),
    ),
    html("p", button(_("Close the account"), "close-account", { class: "danger" })),
  );
}

define({
  login: async ({ name, password }) =>
    signIn(await request("POST", "/v1/login", { body: { name: name.trim(), password } })),
  register: async ({ name, password }) =>
    signIn(
      await withOperatorKey((headers) =>
        request("POST", "/v1/accounts", { body: { name: name.trim(), password, kind: "person" }, headers }),
      ),
      true,
    ),
  async "use-key"(fields) {
    const key = fields.key.trim();
    const me = await request("GET", "/v1/me", { headers: headersFor(key) }).catch((error) => {
      if (!isRefusal(error, "unauthorized")) throw error;
      throw invalid("key", _("That key does not work. It may be cut short, or revoked."));
    });
    await signIn({ ...me, key, pasted: true });
  },
  async logout() {
    const me = await asAccount("GET", "/v1/me");
    const risk = _("This account has no password. Unless you have kept its key, you cannot sign in again.");
    if (!me.has_password && !(await confirmed(_("Sign out?"), risk, _("Sign out")))) return;
    // A key that was pasted in may be in use elsewhere.
    if (me.has_password && !account()?.pasted) await asAccount("DELETE", `/v1/me/keys/${me.key_id}`);
    await setAccount(null);
    location.assign("/");
  },
  async "set-password"(body) {
    if (!(await withPassword("PATCH", "/v1/me", body))) return;
    await accountPage();
    tell(_("The password is set."));
  },
  async "set-webhook"({ webhook_url: url }) {
    if (!(await withPassword("PATCH", "/v1/me", { webhook_url: url || null }))) return;
    await accountPage();
    tell(url ? _("The webhook is saved.") : _("The webhook is off."));
  },
  async "add-key"({ label }) {
    const { key } = await asAccount("POST", "/v1/me/keys", { body: label ? { label } : {} });
    openDialog(
      _("Your new key"),
      html("p.warning", _("Whoever has it can act as you. It is shown only once.")),
      copyable(_("Key"), key),
    );
    await accountPage();
  },
  async revoke(id) {
    if (await withPassword("DELETE", `/v1/me/keys/${id}`)) await accountPage();
  },
  async block({ name }) {
    await asAccount("PUT", `/v1/me/blocks/${encodeURIComponent(name.trim())}`);
    await accountPage();
  },
  async unblock(name) {
    await asAccount("DELETE", `/v1/me/blocks/${encodeURIComponent(name)}`);
    await accountPage();
  },
  async "close-account"() {
    if (
      !(await confirmed(
        _("Close your account?"),
        [
          html(
            "p",
            _(
              "You lose your ratings, your list of games and your keys, for good. Nobody can register the name again, not even you.",
            ),
          ),
          html(
            "p",
            _(
              "You leave your tournaments, and your invitations are declined. Your games keep your name, but this browser can no longer play them.",
            ),
          ),
          html("p", exportButton()),
        ],
        _("Close it"),
      ))
    )
      return;
    if (!(await withPassword("DELETE", "/v1/me"))) return;
    await setAccount(null);
    location.assign("/");
  },
});
