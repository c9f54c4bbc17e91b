"""What the web process does about its audience: note searches and clicks, and look boosts up.

Nothing here waits for the database's writer: events gather in memory, and a thread saves them.
"""

import hmac
import logging
import threading
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections import deque
from collections.abc import Sequence

import orjson
from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection

from portal.popularity import counting, votes
from portal.popularity.counting import Click, Search
from portal.popularity.models import Votes
from portal.runtime import bulk

logger = logging.getLogger(__name__)

FLUSH_EVERY = 5  # seconds
EVENTS_PER_TRANSACTION = 500
MOST_WAITING = 20_000  # events; while the database is away, older ones give way to new ones
TOKEN_LIFE = 3600  # seconds for which a results page can report clicks
LONGEST_QUERY = 200  # characters. A longer one is a pasted text, which is nobody's business.

waiting: deque[Search | Click] = deque(maxlen=MOST_WAITING)
_flushing = threading.Lock()


def shown(query: str, page_ids: Sequence[int], first_position: int, visitor: str) -> str:
    """Note a page of results. Returns the token that its clicks must bring, or "" for none."""
    query = counting.tidy(query)
    if not settings.COUNT_CLICKS or not 0 < len(query) <= LONGEST_QUERY:
        return ""
    now = time.time()
    waiting.append(Search(visitor, query, tuple(page_ids), first_position, now))
    if not page_ids:
        return ""
    claim = urlsafe_b64encode(orjson.dumps([query, list(page_ids), first_position, int(now)]))
    return (claim + b"." + _signature(claim, visitor)).decode()


def clicked(token: str, index: int, visitor: str, seconds_away: float | None = None) -> bool:
    """Note a click on the result at `index` of a page, or the return from it.

    False unless that result was shown to this visitor lately.
    """
    claim, _, signature = token.encode(errors="replace").partition(b".")
    if not settings.COUNT_CLICKS or not hmac.compare_digest(signature, _signature(claim, visitor)):
        return False
    query, page_ids, first_position, shown_at = orjson.loads(urlsafe_b64decode(claim))
    now = time.time()
    if now - shown_at > TOKEN_LIFE or not 0 <= index < len(page_ids):
        return False
    came_back = seconds_away is not None and seconds_away < votes.QUICK_RETURN
    waiting.append(Click(visitor, query, page_ids[index], first_position + index, came_back, now))
    return True


def boosts(query: str) -> dict[int, float]:
    """What the audience thinks of pages as answers to this query, from -1 to 1."""
    if not settings.COUNT_CLICKS:
        return {}
    # Every search asks this, and the ORM would take ten times as long to write the SQL.
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT page_id, clicks, returns FROM {Votes._meta.db_table} WHERE query_id = %s",
            [counting.query_id(query)],
        )
        return votes.boosts(cursor.fetchall(), time.time())


def flush() -> None:
    """Save the events that wait. Those that the database refuses wait on."""
    with _flushing:
        for events in bulk.chunks(
            (waiting.popleft() for _ in range(len(waiting))), EVENTS_PER_TRANSACTION
        ):
            try:
                counting.count(events)
            except DatabaseError:
                waiting.extendleft(reversed(events))
                raise


def start_flushing() -> None:
    """Flush regularly until the process ends, and once more then."""
    # Not a daemon with atexit: a web server's forked workers skip atexit, but wait for threads.
    threading.Thread(target=_keep_flushing, name="audience", daemon=False).start()


def _keep_flushing() -> None:
    running = True
    while running:
        threading.main_thread().join(FLUSH_EVERY)
        running = threading.main_thread().is_alive()
        try:
            flush()
        except DatabaseError as error:
            logger.warning("Searches and clicks cannot be saved for now: %s", error)
            connection.close()


def _signature(claim: bytes, visitor: str) -> bytes:
    message = b"results shown\n%b\n%b" % (visitor.encode(), claim)
    return hmac.digest(settings.SECRET_KEY.encode(), message, "sha256")[:16].hex().encode()
