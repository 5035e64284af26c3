"""Plays games on a Dask cluster, whose machines need share no files with this one."""

import io
import tarfile
import tempfile
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any, Final

from msgspec.structs import replace

from emerald_client.arena.jobs import Done, Jobs, Work
from emerald_client.arena.plan import Conditions, Fixture
from emerald_client.failures import Exit, Failure

_SECONDS_TO_CONNECT: Final = 10
_LEAST_ROOM: Final = 64


@contextmanager
def on_cluster(conditions: Conditions, address: str, tell: Callable[[str], None]) -> Iterator[Jobs]:
    """The scheduler gives a game to another machine if the first is lost."""
    try:
        from distributed import Client, KilledWorker
    except ModuleNotFoundError:
        advice = "In a clone of the project, run: pip install '.[cluster]'"
        raise Failure(f"--scheduler needs the extra `cluster`. {advice}", "missing-extra") from None
    try:
        client: Any = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        detail = f"Cannot reach a Dask scheduler at {address}: {error}."
        raise Failure(detail, "unreachable", Exit.UNREACHABLE) from None
    # A machine's threads play several games at once, so none may keep a bot's process for the next.
    conditions, release = replace(conditions, reuse_processes=False), version("study-in-emerald")

    @cache
    def sent(folder: str) -> Any:
        # As a task and not by `scatter`, so that the scheduler can make it again after losing a machine.
        with warnings.catch_warnings(action="ignore"):
            return client.submit(bytes, _packed(Path(folder)))

    def submit(work: Work[Done], fixture: Fixture) -> Future[Done]:
        archives = [one.submission and sent(one.submission.folder) for one in fixture.entrants]
        future: Future[Done] = executor.submit(_do, release, work, conditions, fixture, *archives)
        return future

    with client:
        executor = client.get_executor(pure=False)
        if not (threads := sum(client.nthreads().values())):
            tell(f"Waiting for a machine to join {address}.")
        try:
            yield Jobs(submit, max(4 * threads, _LEAST_ROOM))
        except (KilledWorker, CancelledError) as error:
            detail = f"The cluster could not finish a game: {error} With --out, the same command resumes."
            raise Failure(detail, "unreachable", Exit.UNREACHABLE) from None


def _packed(folder: Path) -> bytes:
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        archive.add(folder, ".")
    return packed.getvalue()


def _do(
    release: str, work: Work[Done], conditions: Conditions, fixture: Fixture, *archives: bytes | None
) -> Done:
    """On one of the cluster's machines."""
    if (own := version("study-in-emerald")) != release:
        raise Failure(
            f"A machine of the cluster has emerald {own}. Install {release} on all.", "wrong-version"
        )
    with tempfile.TemporaryDirectory(prefix="emerald-", ignore_cleanup_errors=True) as staging:
        entrants = []
        for seat, (entrant, packed) in enumerate(zip(fixture.entrants, archives, strict=True)):
            if entrant.submission and packed:
                folder = Path(staging, str(seat))
                with tarfile.open(fileobj=io.BytesIO(packed)) as archive:
                    # `_packed` made it, of plain files whose modes must stay as they are.
                    archive.extraction_filter = lambda member, _: member
                    archive.extractall(folder)
                entrant = replace(entrant, submission=replace(entrant.submission, folder=str(folder)))
            entrants.append(entrant)
        return work(conditions, replace(fixture, entrants=tuple(entrants)))
