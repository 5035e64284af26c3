"""Where an account's webhooks may go."""

import re
import secrets
from base64 import b64encode
from collections.abc import Sequence
from typing import Final, NamedTuple

from emerald_engine.words.language import _, commas
from emerald_protocol.accounts import WebhookStatus
from emerald_service.games.summaries import as_time
from emerald_service.problems import invalid
from emerald_service.services import Services
from emerald_service.settings import HOST_AND_PORT
from emerald_service.store.accounts import Delivery, StoredAccount, Webhook

# Stricter than a URL parser, so that the host that is checked can only be the host that is called.
_URL: Final = re.compile(rf"(?P<scheme>https?)://{HOST_AND_PORT}(?P<path>[/?][!\"$-~]*)?")
_HIGHEST_PORT: Final = 65_535
# Slack and Discord answer 404 for a webhook that has been deleted, and Standard Webhooks asks for 410.
GONE: Final = (404, 410)


class Receiver(NamedTuple):
    is_https: bool
    host: str
    port: int
    path: str


def receiver_at(url: str, hosts: Sequence[str]) -> Receiver | None:
    """None unless its host is listed. An entry with no port allows any."""
    if not (parts := _URL.fullmatch(url)):
        return None
    is_https, host, path = parts["scheme"] == "https", parts["host"].lower(), parts["path"] or "/"
    port = int(parts["port"] or (443 if is_https else 80))
    if {host, f"{host}:{port}"}.isdisjoint(map(str.lower, hosts)) or not 0 < port <= _HIGHEST_PORT:
        return None
    return Receiver(is_https, host.strip("[]"), port, path if path.startswith("/") else f"/{path}")


def check_webhook_url(services: Services, url: str) -> None:
    hosts = services.settings.webhook_hosts
    if not hosts:
        raise invalid("webhook_url", _("Webhooks are off until the operator sets EMERALD_WEBHOOK_HOSTS."))
    if not receiver_at(url, hosts):
        raise invalid(
            "webhook_url",
            _("Give an http or https URL, with no login or #, on one of: {hosts}.").format(
                hosts=commas(hosts)
            ),
        )


def status_of(delivery: Delivery) -> WebhookStatus:
    status = delivery.status
    if status is None:
        detail = _("The receiver did not answer.")
    elif status in GONE:
        detail = _("The receiver answered {status}, so nothing more is sent until you set the webhook again.")
    else:
        detail = _("The receiver answered {status}.")
    is_ok = status is not None and 200 <= status < 300
    return WebhookStatus(is_ok, str(as_time(delivery.at)), detail.format(status=status))


def set_webhook(services: Services, account: StoredAccount, url: str | None, site: str) -> None:
    """The secret lasts until the webhook is removed."""
    secret = (
        account.webhook.secret if account.webhook else f"whsec_{b64encode(secrets.token_bytes(32)).decode()}"
    )
    services.accounts.set_webhook(account.ref.id, None if url is None else Webhook(url, secret, site))
