"""Generated pages about three senses of "mercury". The largest has two topics of its own."""

import random

_PLANET = "solar planet, orbit, sun, gravity, astronomers"
_TOPICS = {
    "sky.example/craters": (18, f"{_PLANET}, impact craters, basin, lava"),
    "sky.example/probes": (16, f"{_PLANET}, space probes, launch, antenna"),
    "lab.example/metal": (12, "liquid metal, thermometer, vapour, poisoning, cinnabar, amalgam"),
    "rock.example/singer": (9, "rock singer, queen, concert, album, piano, wembley"),
}
_JOINS = ["and the", "with its", "of the", "is about the", "was in the", "but not the"]

TOTAL = sum(count for count, _terms in _TOPICS.values())


def texts():
    """(url, title, text) triples."""
    chance = random.Random(1)
    for folder, (count, terms) in _TOPICS.items():
        for number in range(count):
            mentions = chance.sample(terms.split(", ") * 3, k=terms.count(",") * 3)
            text = " ".join(f"{chance.choice(_JOINS)} {term}" for term in mentions)
            yield f"https://{folder}/{number}", f"Mercury, note {number}", f"Mercury {text}."
