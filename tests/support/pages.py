"""Reading and following the portal's pages through Django's test client."""

from selectolax.lexbor import LexborHTMLParser


class Visit:
    def __init__(self, client, path, **parameters):
        self.client = client
        self.response = client.get(path, parameters or None, follow=True)
        self.tree = LexborHTMLParser(self.response.text)

    @property
    def text(self):
        return " ".join(self.tree.css_first("main").text().split())

    @property
    def urls(self):
        return [link.attrs["href"] for link in self.tree.css(".result-title a")]

    @property
    def total(self):
        return int(self.texts(".total")[0].split()[0])

    def texts(self, selector):
        return [" ".join(node.text().split()) for node in self.tree.css(selector)]

    def follow(self, selector, text=""):
        """Visit the first link that matches, and whose words or label hold `text`."""
        for link in self.tree.css(selector):
            if text in link.text() + link.attrs.get("aria-label", ""):
                return Visit(self.client, link.attrs["href"])
        raise AssertionError(f"No {selector} with {text!r} among {self.texts(selector)}")

    def every_url(self):
        """The results of this page and of all that follow it."""
        has_next = self.tree.css("a[rel=next]")
        return self.urls + (self.follow("a[rel=next]").every_url() if has_next else [])
