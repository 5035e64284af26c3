"""The commands for your account on a server."""

import sys
from collections.abc import Callable
from functools import partial
from typing import Annotated, TypeVar

import typer
from msgspec import to_builtins

from emerald_client.cli.asking import can_ask, confirm
from emerald_client.cli.options import Json, Server, Where, Yes
from emerald_client.client import Client
from emerald_client.errors import Problem
from emerald_client.failures import usage
from emerald_client.output import columns, report
from emerald_client.render.text import safe, table
from emerald_client.storage import guests, home
from emerald_client.storage.keys import (
    SavedKey,
    key_from_environment,
    key_named,
    require_named,
    saved_key,
    saved_keys,
)
from emerald_client.storage.seats import connect, find_server, signed_in
from emerald_engine.words.language import _, ngettext, sentences
from emerald_engine.words.names import side_name
from emerald_protocol.accounts import Account

AccountName = Annotated[str, typer.Argument(metavar="NAME", help="2 to 30 letters, digits, - or _.")]
Password = Annotated[
    str | None,
    typer.Option(
        envvar="EMERALD_PASSWORD",
        metavar="TEXT",
        help="If you leave this out, you are asked, and it is not shown.",
    ),
]
CurrentPassword = Annotated[
    str | None,
    typer.Option(envvar="EMERALD_CURRENT_PASSWORD", metavar="TEXT", help="If it is needed, you are asked."),
]
T = TypeVar("T")


def register(
    name: AccountName,
    bot: Annotated[bool, typer.Option("--bot", help="The account is a bot's, not a person's.")] = False,
    password: Password = None,
    server: Server = None,
    as_json: Json = False,
) -> None:
    """Make an account on a server.

    It gives you ratings, and one list of all your games. Its key is saved on this machine.
    A password lets you log in on another.
    """
    client = connect(find_server(Where(server)), with_key=False)
    if password is None and not bot and can_ask(as_json):
        password = _new_password(_("A password, for logging in elsewhere (Enter for none)"))
    home.check_writable()  # The key comes only once.
    account = client.register(name, "bot" if bot else "person", password or None)
    SavedKey(server=client.server, name=account.name, key=account.key).save()
    lines = [
        _("You are now {name} on {server}. The key is saved on this machine.").format(
            name=safe(account.name), server=client.server
        )
    ]
    if not password:
        lines.append(_("For another machine, use 'emerald account password' or 'emerald account new-key'."))
    if not bot:
        lines += _keep_guest_games(client, account.name, True, as_json)
    report(as_json, account, lines)


def _keep_guest_games(client: Client, name: str, is_new: bool, as_json: bool) -> list[str]:
    """Games under another name may be someone else's. Only a new account takes them, asking if it can."""
    seats = guests.guest_seats(client.server, name)
    if seats and seats[0].name.casefold() != name.casefold():
        question = _("Were the games that {guest} played here yours?").format(guest=safe(seats[0].name))
        if not is_new or (can_ask(as_json) and not typer.confirm(question, default=True)):
            return []
    if not (kept := len(guests.claim(client, seats))):
        return []
    told = ngettext(
        "Your account has the {count} game saved here.",
        "Your account has the {count} games saved here.",
        kept,
    )
    return [told.format(count=kept)]


def login(
    name: AccountName,
    password: Password = None,
    key: Annotated[
        str | None, typer.Option("--key", metavar="KEY", help="Use this key, not a password.")
    ] = None,
    server: Server = None,
    as_json: Json = False,
) -> None:
    """Use your account on this machine.

    If its key is already saved here, this switches to it with no password.
    """
    address, pasted = find_server(Where(server)), bool(key)
    if not (key or password) and (saved := key_named(address, name)) and _account_of(saved):
        key, pasted = saved.key, saved.pasted
    if not key:
        password = password or (
            typer.prompt(_("Password"), hide_input=True) if can_ask(as_json) else _piped()
        )
        home.check_writable()
        key = connect(address, with_key=False).login(name, password).key
    account = (client := Client(address, key=key, attempts=3)).me()
    SavedKey(server=address, name=account.name, key=key.strip(), pasted=pasted).save()
    fields = {"id": account.id, "name": account.name, "kind": account.kind, "created_at": account.created_at}
    kept = _keep_guest_games(client, account.name, False, as_json)
    report(
        as_json,
        fields | {"key": key.strip()},
        [_("You are now {name} on {server}.").format(name=safe(account.name), server=address), *kept],
    )


def _account_of(saved: SavedKey) -> Account | None:
    """None if the key has been revoked."""
    try:
        return Client(saved.server, key=saved.key, attempts=3).me()
    except Problem as problem:
        if problem.code != "unauthorized":
            raise
    return None


def _piped() -> str:
    if sys.stdin.isatty() or not (line := sys.stdin.readline().strip("\ufeff\r\n")):
        raise usage(_("Give the password in EMERALD_PASSWORD, or on standard input."))
    return line


def _new_password(question: str) -> str:
    return str(
        typer.prompt(question, default="", show_default=False, hide_input=True, confirmation_prompt=True)
    )


def logout(user: Where, yes: Yes = False, as_json: Json = False) -> None:
    """Remove your account's key from this machine.

    The key is also revoked, unless you gave it with --key. If the account has no password, it is printed for
    you to keep.
    """
    address = find_server(user)
    require_named(address, user.player)
    if not (saved := saved_key(address, user.player)):
        none = _("No key for {server} is saved here.").format(server=address)
        unset = _("Unset EMERALD_KEY to stop using that key.") if key_from_environment(address) else ""
        raise usage(sentences([none, unset]), "no-account")
    account, kept, lines = (
        _account_of(saved),
        None,
        [_("{name} is logged out.").format(name=safe(saved.name))],
    )
    if account and account.has_password:
        client = Client(address, key=saved.key, attempts=3)
        keys = client.keys()
        if not saved.pasted and any(key.id == account.key_id and key.kind != "made" for key in keys):
            client.revoke_key(account.key_id)
    elif account:
        confirm(_("The account has no password, so you will need its key to come back. Go on?"), yes, as_json)
        kept = saved.key
        lines += [
            _("The account has no password. Keep this line, to come back:"),
            safe(f"  emerald login {saved.name} --key {kept}"),
        ]
    saved.forget()
    report(as_json, {"name": saved.name, "server": address, "key": kept}, lines)


def whoami(user: Where, as_json: Json = False) -> None:
    """Show which account you are using, with its ratings and results."""
    client = signed_in(user)
    account = client.me()
    who = (
        _("You are {name}, a bot, on {server}.")
        if account.kind == "bot"
        else _("You are {name}, a person, on {server}.")
    )
    has = {
        (True, True): _("It has a password, and a webhook."),
        (True, False): _("It has a password, and no webhook."),
        (False, True): _("It has no password, and a webhook."),
        (False, False): _("It has no password, and no webhook."),
    }
    lines = [
        who.format(name=safe(account.name), server=client.server),
        has[account.has_password, bool(account.webhook_url)],
    ]
    profile = client.account(account.name)
    ratings, results = profile.ratings, profile.results
    lines += [
        ngettext(
            "Rated {rating} after {count} game of {players} players on {edition}.",
            "Rated {rating} after {count} games of {players} players on {edition}.",
            one.games,
        ).format(
            rating=f"{one.rating:.1f}" + _(" (provisional)") * one.provisional,
            count=one.games,
            players=one.players,
            edition=safe(one.edition),
        )
        for one in ratings
    ]
    if results:
        rows = [[str(one.players), side_name(one.side), str(one.games), str(one.wins)] for one in results]
        lines += ["", *table([[_("Players"), _("Side"), _("Games"), _("Wins")], *rows], columns())]
    fields = {"server": client.server, "ratings": ratings, "results": results}
    report(as_json, to_builtins(account) | fields, lines)


def _proved(step: Callable[..., T], password: str | None, as_json: bool) -> T:
    """Take a step for which the server may want the account's password."""
    try:
        return step(current_password=password)
    except Problem as problem:
        if password or problem.body.get("field") != "current_password":
            raise
    if not can_ask(as_json):
        raise usage(_("This needs your password. Give it in EMERALD_CURRENT_PASSWORD."))
    return step(current_password=typer.prompt(_("Current password"), hide_input=True))


def password(
    user: Where, password: Password = None, current_password: CurrentPassword = None, as_json: Json = False
) -> None:
    """Set a password, for logging in elsewhere.

    Changing it ends every other login, and the keys that were made from one.
    """
    client = signed_in(user)
    chosen = password or (_new_password(_("New password")) if can_ask(as_json) else _piped())
    before = client.keys()
    account = _proved(partial(client.update_me, password=chosen), current_password, as_json)
    kept = client.keys()
    ended = [
        _("Key {id} ({label}) has ended.").format(id=safe(key.id), label=safe(key.label or key.kind))
        for key in before
        if key not in kept
    ]
    report(as_json, account, [_("Your password is set."), *ended])


def webhook(
    user: Where,
    url: Annotated[
        str | None, typer.Argument(metavar="[URL]", help="From Slack, Discord or your own service.")
    ] = None,
    off: Annotated[bool, typer.Option("--off", help="Send no more messages.")] = False,
    current_password: CurrentPassword = None,
    as_json: Json = False,
) -> None:
    """Get a message when it is your move.

    With no URL, this shows where the messages go.
    """
    if url and off:
        raise usage(_("Give a URL or --off, not both."))
    client = signed_in(user)
    change = partial(client.update_me, webhook_url=url)
    account = _proved(change, current_password, as_json) if url or off else client.me()
    lines = [
        _("Messages go to {webhook_url}").format(webhook_url=safe(account.webhook_url)),
        _("They are signed with {webhook_secret}").format(webhook_secret=safe(account.webhook_secret)),
    ]
    if last := account.webhook_status:
        text = _("The last one arrived at {time}.") if last.ok else _("The last one failed at {time}.")
        lines.append(safe(sentences([text.format(time=last.at), last.detail])))
    report(as_json, account, lines if account.webhook_url else _("You have no webhook."))


def keys(user: Where, as_json: Json = False) -> None:
    """List your account's keys."""
    client = signed_in(user)
    found, own = client.keys(), client.me().key_id
    rows = [
        [
            *map(safe, (key.id, key.created_at[:10], key.label or "", key.made_by or key.kind)),
            _("in use here") * (key.id == own),
        ]
        for key in found
    ]
    heading = [_("Id"), _("Made"), _("Label"), _("From"), ""]
    report(as_json, {"keys": found}, table([heading, *rows], columns(), whole=(_("Id"), _("From"))))


def new_key(
    user: Where,
    label: Annotated[str | None, typer.Argument(metavar="[LABEL]", help="What the key is for.")] = None,
    as_json: Json = False,
) -> None:
    """Make another key, for a bot or another machine."""
    made = signed_in(user).create_key(label)
    advice = _("It is shown only now. Put it in EMERALD_KEY, or give it to 'emerald login NAME --key'.")
    report(as_json, made, [safe(made.key), advice])


def revoke_key(
    user: Where,
    id: Annotated[str, typer.Argument(metavar="ID", help="As 'emerald account keys' shows it.")],
    current_password: CurrentPassword = None,
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """Make a key stop working, with all that it obtained."""
    client = signed_in(user)
    if in_use := client.me().key_id == id:
        confirm(_("That is the key that you are using. Revoke it?"), yes, as_json)
    _proved(partial(client.revoke_key, id), current_password, as_json)
    if in_use:
        _forget(client.server, client.key)
    report(as_json, {"id": id}, _("Key {id} no longer works.").format(id=safe(id)))


def close(
    user: Where, current_password: CurrentPassword = None, yes: Yes = False, as_json: Json = False
) -> None:
    """Close your account for good. Its games go on."""
    client = signed_in(user)
    name, key = client.me().name, client.key
    confirm(_("Close the account {name}? It cannot be undone").format(name=safe(name)), yes, as_json)
    _proved(client.close_account, current_password, as_json)
    _forget(client.server, key)
    report(as_json, {"name": name}, _("The account {name} is closed.").format(name=safe(name)))


def block(
    user: Where,
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="An account.")] = None,
    off: Annotated[bool, typer.Option("--off", help="Unblock it.")] = False,
    as_json: Json = False,
) -> None:
    """Keep an account from inviting you or meeting you in the queue.

    With no name, this lists those that you have blocked.
    """
    client = signed_in(user)
    if name:
        (client.unblock if off else client.block)(name)
    blocks = list(client.blocks())
    names = ", ".join(safe(one.name) for one in blocks)
    report(as_json, {"blocks": blocks}, _("You have blocked {names}.").format(names=names or "nobody"))


def _forget(server: str, key: str | None) -> None:
    for saved in list(saved_keys(server)):
        if saved.key == key:
            saved.forget()
