import sqlite3
import stat
from contextlib import closing

from tests.support.servers import Reply, page
from tests.support.waiting import wait_until

FILL = """
from django.utils import timezone
User.objects.create_user("owner@example.org", password="a long password")
FruitlessQuery.objects.create(day=timezone.now().date(), query="dodo", searches=3)
Salt.objects.create(value=b"secret", made_at=timezone.now())
"""


def test_a_backup_made_during_a_crawl_restores_to_a_portal_that_carries_on(
    portal, new_portal, serve, tmp_path
):
    pages = {f"/{n}": Reply(page(f"Page {n}", "heron"), seconds=0.05) for n in range(300)}
    site = serve(pages | {"/": page("Home", "", *pages)})
    file = tmp_path / "portal.backup"
    portal.run("shell", "-c", FILL)
    with portal.running("crawl", "--delay", "0", site.url()):
        wait_until(lambda: len(site.visits) > 30)
        portal.run("backup", file)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600

    other = new_portal()
    other.run("restore", file)
    assert other.json("search", "heron")["total"] > 0
    assert other.rows("SELECT username FROM auth_user") == [("owner@example.org",)]
    assert other.rows("SELECT query FROM popularity_fruitlessquery") == [("dodo",)]
    assert other.rows("SELECT * FROM popularity_salt") == []
    other.crawl(site.url())
    assert other.json("search", "heron")["total"] == 300


def test_restore_overwrites_only_when_asked_and_only_with_a_whole_backup(portal, serve, tmp_path):
    site = serve({"/": page("Home", "heron")})
    empty, cut, later = (tmp_path / name for name in ("empty", "cut", "later"))
    portal.run("backup", empty)
    cut.write_bytes(empty.read_bytes()[:50_000])
    later.write_bytes(empty.read_bytes())
    with closing(sqlite3.connect(later)) as backup, backup:
        backup.execute(
            "INSERT INTO django_migrations VALUES (999, 'corpus', '9999_x', '2099-01-01')"
        )
    portal.crawl(site.url())

    for arguments, complaint in [
        ([empty], "--overwrite"),
        ([cut, "--overwrite"], "damaged"),
        ([later, "--overwrite"], "later release"),
    ]:
        done = portal.run("restore", *arguments, check=False)
        assert done.returncode != 0
        assert complaint in done.stderr
    assert portal.found("heron") == [site.url()]

    portal.run("restore", "--overwrite", empty)
    assert portal.found("heron") == []
