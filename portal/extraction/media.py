"""What kind of file a response is: by its content first, as servers often name the wrong type."""

# ruff: noqa: SIM905

import re

from portal.extraction import encoding
from portal.extraction.inflation import GZIP_MAGIC

GIVEN_TEXT = "application/vnd.boreal.text+json"  # a title and a text that came without a page
XHTML = "application/xhtml+xml"
SNIFFED_BYTES = 4096

_HTML_TYPES = ("text/html", XHTML)
_TEXT_TYPES = ("text/plain", "text/markdown", "text/x-markdown", "text/x-rst", "text/csv")
_VAGUE_TYPE = re.compile(r"|.*/(?:x-)?(?:octet-?stream|(?:force-)?download|unknown|binary)|\*/\*")
_FILE_TYPE = re.compile(
    r"(?:application|text)/(?:(?:x-)?(?:pdf|gzip|msword|rss|atom)|xml|(?:rss|atom|rdf)\+xml"
    r"|(?:feed\+)?json|epub\+zip|vnd\.ms-(?:word|excel|powerpoint).*"
    r"|vnd\.openxmlformats-officedocument\..*|vnd\.oasis\.opendocument\..*)"
)
_UNREADABLE_EXTENSIONS = frozenset(
    """7z aac apk avi avif bin bmp bz2 class css deb dll dmg dylib eot eps exe flac flv gif gz heic
    ico img iso jar jpeg jpg js m4a m4v mid mjs mkv mov mp3 mp4 mpeg mpg msi oga ogg ogv opus otf
    png ps psd pyc rar rpm svg svgz swf tar tbz2 tgz tif tiff ttf txz wasm wav webm webp whl wma
    wmv woff woff2 xcf xz zip zst""".split()
)
_SIGNATURES = {
    b"PK\x03\x04": "zip",
    b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1": "compound",
    GZIP_MAGIC: "gzip",
}
_PDF = re.compile(rb"[^<%]{0,1024}(?<![ -~])%PDF-\d")
_ROOT = re.compile(
    r"(?:\s|<\?.*?\?>|<!--.*?-->|<!doctype(?:[^>\[]|\[.*?\])*+>)*+<(?:[\w.-]+:)?([\w.-]+)",
    re.IGNORECASE | re.DOTALL,
)
LISTING_ROOTS = ("urlset", "sitemapindex", "rss", "feed", "rdf")
_HTML_ROOTS = ("html", "head", "body", "title", "meta", "h1", "div", "p", "table", "script")
_JSON_FEED = re.compile(r'\s*\{.*?"https?:\\?/\\?/jsonfeed\.org\\?/version', re.DOTALL)
_BINARY = re.compile("[\0-\x08\x0e-\x1a\x1c-\x1f]")
_MAX_BINARY_SHARE = 0.03  # of control characters: random bytes have a tenth


def media_type(content_type: str) -> str:
    """`text/html` for `Text/HTML; charset=utf-8`. Of repeated headers, the last counts."""
    return content_type.rpartition("\n")[2].partition(";")[0].partition(",")[0].strip().lower()


def is_readable_type(content_type: str) -> bool:
    """Whether a response of this type is worth downloading, as a document or as a listing."""
    media = media_type(content_type)
    if media in _HTML_TYPES or media in _TEXT_TYPES or "/" not in media:
        return True
    return bool(_VAGUE_TYPE.fullmatch(media) or _FILE_TYPE.fullmatch(media))


def has_unreadable_extension(url: str) -> bool:
    """Whether a URL in normal form plainly names an image, an archive, a script or the like."""
    path = url.partition("?")[0]
    name = path.rpartition("/")[2]
    stem, _, extension = name.lower().rpartition(".")
    if not stem or extension not in _UNREADABLE_EXTENSIONS:
        return False
    is_sitemap = extension == "gz" and (stem.endswith(".xml") or "sitemap" in stem)
    is_about_a_file = "/wiki/" in path and (":" in name or extension == "js")  # File:A.png, Node.js
    return not is_sitemap and not is_about_a_file


def kind_of(body: bytes, content_type: str) -> str:
    """One of pdf, zip, compound, gzip, listing, html, xhtml and text; or empty."""
    if kind := _SIGNATURES.get(body[:8]) or _SIGNATURES.get(body[:4]) or _SIGNATURES.get(body[:2]):
        return kind
    if _PDF.match(body):
        return "pdf"
    media = media_type(content_type)
    start = encoding.decode(body[:SNIFFED_BYTES], content_type).lstrip("\ufeff")
    root = match[1].lower() if (match := _ROOT.match(start)) else ""
    if root in LISTING_ROOTS or _JSON_FEED.match(start):
        return "listing"
    has_tags = bool(root) or (media == "text/html" and "</" in start)
    if not has_tags and len(_BINARY.findall(start)) > _MAX_BINARY_SHARE * len(start) + 2:
        return ""
    return _kind_of_text(media, root, start)


def _kind_of_text(media: str, root: str, start: str) -> str:
    if media == XHTML or (root == "html" and (media.endswith("xml") or start.startswith("<?xml"))):
        return "xhtml"
    if media == "text/html":
        return "html"
    if not is_readable_type(media):
        return ""
    if media in _TEXT_TYPES:
        return "html" if root == "html" else "text"
    if root:
        return "html" if root in _HTML_ROOTS else ""
    return "text" if "/" not in media or _VAGUE_TYPE.fullmatch(media) else ""
