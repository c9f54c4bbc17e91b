"""Office files and e-books. Each is turned into HTML, and read as such."""
