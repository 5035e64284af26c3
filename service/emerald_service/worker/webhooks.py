"""Tells accounts of their games by webhook.

Each account has a job of its own, which sends its notices in order, so a slow receiver delays only itself.
"""

import hmac
import re
import time
from base64 import b64decode, b64encode
from http import HTTPStatus
from typing import Final

from msgspec import json

from emerald_engine.model.moves import Decline, RevealDoubleAgent
from emerald_service.accounts.webhooks import GONE, receiver_at
from emerald_service.games.summaries import page_url
from emerald_service.services import Services
from emerald_service.store.accounts import Delivery, Webhook
from emerald_service.store.inbox import awaits, is_invited
from emerald_service.store.jobs import Job
from emerald_service.store.models import FINISHED, OPEN, SECOND, GameMeta
from emerald_service.store.notices import Notice
from emerald_service.store.tokens import digest
from emerald_service.worker.posting import Answer, post

WEBHOOK_JOB: Final = "webhook"
MOST_ATTEMPTS: Final = 6
_SECONDS: Final = 5
_LONGEST_WAIT_SECONDS: Final = 86_400
_SENTENCES: Final = {
    "invited": "You are invited to {game}.",
    "started": "{game} has started.",
    "prompt": "It is your move in {game}.",
    "finished": "{game} has ended.",
}
# Slack and Discord escape in different ways and get the same sentence, so whatever either of them would read
# as a mention, a link or formatting is swapped for the full-width character that looks like it.
_MARKUP: Final = re.compile(r"[@<>&\[\]*~`|\\#/]|[.:](?=\S)|(?<![^\W_])_|_(?![^\W_])")
_FULL_WIDTH: Final = 0xFEE0


def queue_notices(services: Services, meta: GameMeta) -> None:
    for account in meta.accounts:
        notices = news_for(services, account.id, meta)
        if notices and services.notices.add(account.id, meta, notices):
            services.jobs.schedule(WEBHOOK_JOB, account.id)


def news_for(services: Services, account_id: str, meta: GameMeta) -> list[Notice]:
    if meta.status == OPEN:
        return [Notice(meta.id, "invited")] if is_invited(account_id, meta) else []
    if meta.status == FINISHED:
        return [Notice(meta.id, "finished")]
    notices = [Notice(meta.id, "started")]
    if awaits(account_id, meta) and _last_mover(services, meta) != meta.seat_of(account_id):
        notices.append(Notice(meta.id, "prompt", meta.prompt_id))
    return notices


def _last_mover(services: Services, meta: GameMeta) -> int | None:
    """The player who has just moved, and so had their next prompt in the reply."""
    for made in services.games.latest_moves(meta.id, len(meta.seats)):
        # Standing orders answer in the name of a player who is not there.
        if not (meta.options.interrupts == "orders" and isinstance(made.move, Decline | RevealDoubleAgent)):
            return made.seat if made.by == "player" else None
    return None


def send_next(services: Services, job: Job) -> int | None:
    if not (notice := services.notices.first(job.subject)):
        return None
    account, meta = (
        services.accounts.load(job.subject),
        services.games.metas([notice.game_id]).get(notice.game_id),
    )
    last = account and account.delivery
    is_wanted = meta and _still_holds(notice, job.subject, meta) and not (last and last.status in GONE)
    if account and account.webhook and meta and is_wanted:
        if last and last.retry_at > services.redis.now():
            return last.retry_at
        answer = _send(services, account.webhook, job.subject, notice, meta)
        delivery = _delivery(answer, last.failures if last else 0, services.redis.now())
        services.accounts.note_delivery(job.subject, delivery)
        if delivery.failures:
            return delivery.retry_at
    services.notices.remove(job.subject, notice)
    return services.redis.about_now()


def _still_holds(notice: Notice, account_id: str, meta: GameMeta) -> bool:
    if notice.type == "prompt":
        return awaits(account_id, meta) and meta.prompt_id == notice.mark
    return notice.type != "invited" or is_invited(account_id, meta)


def _delivery(answer: Answer, failures: int, now: int) -> Delivery:
    """Each retry is twice as late as the last, or as late as the receiver asks."""
    if not _is_worth_a_retry(answer.status):
        return Delivery(now, answer.status)
    seconds = min(max(2**failures, answer.retry_after), _LONGEST_WAIT_SECONDS)
    return Delivery(now, answer.status, (failures + 1) % MOST_ATTEMPTS, now + int(seconds * SECOND))


def _is_worth_a_retry(status: int | None) -> bool:
    busy = (None, HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)
    return status in busy or (status or 0) >= HTTPStatus.INTERNAL_SERVER_ERROR


def _send(services: Services, webhook: Webhook, account_id: str, notice: Notice, meta: GameMeta) -> Answer:
    if not (receiver := receiver_at(webhook.url, services.settings.webhook_hosts)):
        return Answer(HTTPStatus.FORBIDDEN)  # The operator has since taken its host off the list.
    url = page_url(webhook.site, meta.id)
    text = f"{sentence(notice.type, meta, account_id)} {url}"
    body = json.encode({"type": notice.type, "game": meta.id, "url": url, "text": text, "content": text})
    # The id is the same at every attempt, so a receiver can tell one that it has had.
    id, now = f"msg_{digest(account_id, *notice).hex()}", str(int(time.time()))
    signature = hmac.digest(
        b64decode(webhook.secret.removeprefix("whsec_")), f"{id}.{now}.".encode() + body, "sha256"
    )
    headers = {
        "webhook-id": id,
        "webhook-timestamp": now,
        "webhook-signature": f"v1,{b64encode(signature).decode()}",
    }
    return post(receiver, headers, body, _SECONDS)


def sentence(type: str, meta: GameMeta, account_id: str) -> str:
    own = meta.seat_of(account_id)
    others = ", ".join(as_text(name) for seat, name in enumerate(meta.names) if name and seat != own)
    title = f'the game "{as_text(meta.options.name)}"' if meta.options.name else "a game"
    said = _SENTENCES[type].format(game=f"{title} with {others}" if others else title)
    return said[0].upper() + said[1:]


def as_text(words: str) -> str:
    return _MARKUP.sub(lambda found: chr(ord(found[0]) + _FULL_WIDTH), words)
