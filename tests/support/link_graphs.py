"""Made-up webs, as {domain: [the domains that it links to]}."""

import random


def honest_web(size=300, seed=0):
    """Sites link to a few others, more often to those already cited, and sometimes back."""
    dice = random.Random(seed)
    names = [f"site{number}.example" for number in range(size)]
    web, urn = {name: [] for name in names}, names[:5]
    for name in names:
        for other in dict.fromkeys(dice.sample(urn, dice.randint(1, 5))):
            if other != name:
                web[name].append(other)
                urn.append(other)
                if dice.random() < 0.25:
                    web[other].append(name)
        urn.append(name)
    return web


def link_farm(size, target="target.example", ring=0, link_back=False, disguise=()):
    """Each member links to the target, to the next `ring` members, and to all of `disguise`."""
    names = [f"farm{number}.example" for number in range(size)]
    web = {
        name: [*(names[(place + step) % size] for step in range(1, ring + 1)), *disguise]
        + ([target] if target else [])
        for place, name in enumerate(names)
    }
    return web | ({target: names if link_back else []} if target else {})
