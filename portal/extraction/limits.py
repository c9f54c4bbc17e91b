"""Past any of these, one document is refused. Each is well above what real sites need."""

MIB = 1 << 20

MAX_BODY_BYTES = 32 * MIB  # a response, after decompression
MAX_SITEMAP_BYTES = 50 * MIB  # a sitemap or feed, after decompression: the protocol's own limit
MAX_UNPACKED_BYTES = 128 * MIB  # the parts of an office file or e-book that hold its text
MAX_PACKAGE_PARTS = 20_000  # files inside an office file or e-book
MAX_TEXT_LENGTH = 32 * MIB  # characters read from a PDF
MAX_DEPTH = 2_000  # elements inside one another; browsers stop nesting at 512
MAX_COPIED = 2_000_000  # nodes that the HTML parser makes to carry unclosed formatting on
MAX_ATTRIBUTES = 5_000  # of one HTML tag
MAX_LINKS = 100_000  # distinct links on a page, and entries in a sitemap or feed
MAX_MEMORY_BYTES = 1024 * MIB  # to read one document in a process of its own
MAX_SECONDS = 60.0  # to read one document

# Longer values are cut, and the document is kept.
MAX_TITLE_LENGTH = 300
MAX_DESCRIPTION_LENGTH = 1_000
MAX_PHRASE_LENGTH = 200  # an anchor text, a heading or an emphasised phrase
