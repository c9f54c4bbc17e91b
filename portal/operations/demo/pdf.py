"""A PDF of one page, so that the demo needs no binary file."""

from collections.abc import Sequence


def simple_pdf(title: str, lines: Sequence[str]) -> bytes:
    """The text must be ASCII, and each line short enough for the page."""
    body = " ".join(f"0 -24 Td {_string(line)} Tj" for line in lines)
    content = f"BT /F 20 Tf 72 760 Td {_string(title)} Tj /F 12 Tf 0 -12 Td {body} ET"
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
        "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents 4 0 R"
        " /Resources << /Font << /F 5 0 R >> >> >>",
        f"<< /Length {len(content)} >>\nstream\n{content}\nendstream",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
        f"<< /Title {_string(title)} >>",
    ]
    pdf, places = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, value in enumerate(objects, 1):
        places += f"{len(pdf):010} 00000 n \n"
        pdf += f"{number} 0 obj\n{value}\nendobj\n"
    size = len(objects) + 1
    trailer = f"trailer\n<< /Size {size} /Root 1 0 R /Info 6 0 R >>\nstartxref\n{len(pdf)}\n%%EOF\n"
    return f"{pdf}xref\n0 {size}\n{places}{trailer}".encode("ascii")


def _string(text: str) -> str:
    escaped = text.replace("\\", "\\\\").replace("(", "\\(").replace(")", "\\)")
    return f"({escaped})"
