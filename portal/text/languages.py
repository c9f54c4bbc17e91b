"""Which language a text is in."""

import re

import pycld2

SAMPLE_LENGTH = 1200  # characters examined: more costs time and seldom changes the answer
SAMPLE_PLACES = 4  # the sample is spread over the text, so that an abstract does not decide
MIN_BYTES = 40  # of letters: a shorter text gets no guess
MIN_BYTES_TO_OVERRULE = 80  # of letters: a shorter text is taken to be in its declared language
MIN_DECLARED_PERCENT = 30  # a mixed text keeps its declared language if this much is in it

_TAG = re.compile(r"\s*([a-z]{2})(?![a-z])", re.IGNORECASE)
_CURRENT_CODES = {"iw": "he", "in": "id", "ji": "yi", "jw": "jv", "nb": "no", "mo": "ro"}
_KNOWN_CODES = {_CURRENT_CODES.get(code, code) for _, code in pycld2.LANGUAGES} - {"un", "xx"}


def identify(text: str, declared: str = "") -> str:
    """An ISO 639-1 code, or "" where it cannot be told.

    `declared` is a tag such as `fr-CA`. Templates often declare a language that their pages are
    not in, so it stands only where the text does not plainly say otherwise.
    """
    declared = _code(declared)
    reliable, size, guesses = pycld2.detect(_sample(text), isPlainText=True)
    if not reliable or size < (MIN_BYTES_TO_OVERRULE if declared else MIN_BYTES):
        return declared
    shares = {_code(code): percent for _, code, percent, _ in guesses if percent}
    if declared and shares.get(declared, 0) >= MIN_DECLARED_PERCENT:
        return declared
    return _code(guesses[0][1]) or declared


def _code(tag: str) -> str:
    match = _TAG.match(tag)
    code = match[1].lower() if match else ""
    code = _CURRENT_CODES.get(code, code)
    return code if code in _KNOWN_CODES else ""


def _sample(text: str) -> str:
    if len(text) > SAMPLE_LENGTH:
        starts = (len(text) * place // SAMPLE_PLACES for place in range(SAMPLE_PLACES))
        text = " ".join(text[start : start + SAMPLE_LENGTH // SAMPLE_PLACES] for start in starts)
    text = text.replace("\n", " ")
    # CLD2 refuses control characters and noncharacters.
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)
