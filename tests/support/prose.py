"""Made-up texts, the same for the same seed, and ways to disguise them."""

import random
from itertools import accumulate, product

_WORDS = ["".join(word) for word in product("bdfgklmnprstv", "aeiou", "bdlmnrst", "aeiou")]
_FREQUENCIES = list(accumulate(1 / rank for rank in range(20, len(_WORDS) + 20)))


def prose(seed, length=300):
    return " ".join(random.Random(seed).choices(_WORDS, cum_weights=_FREQUENCIES, k=length))


def reworded(text, seed, share=0.02):
    dice, words = random.Random(seed), text.split()
    for place in dice.sample(range(len(words)), round(share * len(words))):
        words[place] = dice.choice(_WORDS)
    return " ".join(words)


def article(text="", title="", links=(), canonical=None):
    head = f'<link rel="canonical" href="{canonical}">' if canonical else ""
    anchors = " ".join(f'<a href="{url}">more</a>' for url in links)
    return f"<title>{title}</title>{head}<main><p>{text}</p></main><nav>{anchors}</nav>"
