"""Redis as the broker of a portal whose other parts are embedded."""

import threading

from tests.support.prose import prose
from tests.support.servers import page
from tests.support.waiting import free_port, wait_until

LENGTH = 24


def chain(on_visit):
    """Each page is found only once the one before it was read, so one lost message stops all."""

    def answer(visit):
        number = int(visit.path.strip("/") or 0)
        on_visit(number)
        links = [f"/{number + 1}"] * (number + 1 < LENGTH)
        return page(f"Link {number}", f"chained {prose(number, 40)}", *links)

    return {f"/{number or ''}": answer for number in range(LENGTH)}


def test_a_crawl_outlives_a_broker_that_is_emptied_and_restarted(new_portal, serve, redis):
    portal, revival = new_portal(REDIS_URL=redis.url), threading.Timer(3, redis.start)

    def disturb(number):
        if number == 3:
            assert redis.client().keys("boreal:*")
            redis.client().flushall()
        if number == 6:
            redis.restart()
        if number == 12:  # its wake-up finds no broker
            redis.kill()
            revival.start()

    site = serve(chain(disturb))
    portal.crawl(site.url())
    assert portal.json("search", "chained")["total"] == LENGTH
    assert len(site.paths) == len(set(site.paths))
    assert not (portal.data / "broker").exists()


def test_the_brokers_certificate_is_checked(new_portal, redis, certificate):
    port = free_port()
    tls = {"tls-cert-file": "tls.pem", "tls-key-file": "tls.pem", "tls-auth-clients": "no"}
    (redis.folder / "tls.pem").write_bytes(certificate.read_bytes())
    redis.client().execute_command("CONFIG SET", *sum(tls.items(), ()), "tls-port", port)
    portal = new_portal(REDIS_URL=f"rediss://127.0.0.1:{port}/0")

    with portal.running("worker", "--processes", 1) as worker:
        wait_until(lambda: "certificate verify failed" in worker.log.read_text())
    portal.env["SSL_CERT_FILE"] = str(certificate)
    assert "counted again" in portal.run("reindex", "--lexicon").stdout
