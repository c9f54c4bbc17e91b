"""Generated spam: each function works one kind of trick into a real page, in a random way."""

import re
from random import Random
from typing import NamedTuple

# Half of these sell nothing that the signals' vocabulary knows, so that they cannot lean on it.
TOPICS = {
    "en": [
        "cheap flights", "online casino", "payday loans", "buy viagra online", "replica watches",
        "weight loss pills", "car insurance quotes", "emergency plumber", "essay writing service",
        "garden sheds", "wedding photographer", "yoga retreat", "leather sofas", "dog grooming",
        "solar panels", "guitar lessons", "celebrity gossip", "football live stream",
    ],
    "fr": [
        "vols pas chers", "casino en ligne", "rachat de crédit", "serrurier urgence",
        "voyance gratuite", "mutuelle senior", "abri de jardin", "cours de guitare",
        "panneaux solaires", "robe de mariée", "films en streaming", "cuisine équipée",
    ],
}  # fmt: skip
MODIFIERS = {
    "en": [
        "best", "top", "new", "local", "quality", "reviews", "guide", "cheap", "online", "free",
        "fast", "uk", "usa", "2027",
    ],
    "fr": [
        "meilleur", "avis", "guide", "prix", "nouveau", "rapide", "qualité", "gratuit", "france",
        "2027",
    ],
}  # fmt: skip
TOWNS = [
    "Paris", "Lyon", "Nantes", "Lille", "Brest", "Dijon", "Nancy", "Reims", "Tours", "Nice",
    "Leeds", "York", "Bristol", "Oxford", "Derby", "Denver", "Austin", "Boston", "Dallas", "Tampa",
    "Laval", "Québec", "Namur", "Liège", "Genève", "Sion", "Perth", "Cork",
]  # fmt: skip
SENTENCES = {
    "en": [
        "Looking for {k}?", "Our {k} are the best {k} around.", "We know all about {k}.",
        "If you need {k}, ask our {k} team.", "Nobody does {k} like we do.",
        "Read more on {k} here.", "People love our {k} because {k} is what we do.",
    ],
    "fr": [
        "Vous cherchez {k} ?", "Notre {k} est le meilleur {k}.", "Tout savoir sur {k}.",
        "Pour votre {k}, voyez notre équipe {k}.", "Personne ne fait {k} comme nous.",
    ],
}  # fmt: skip
HIDING_STYLES = [
    "display:none", "DISPLAY: NONE;", "display : none !important", "visibility:hidden",
    "position:absolute;left:-9999px", "position: absolute; top: -2000px", "text-indent:-999em",
    "position:fixed;left:5000px", "margin-left:-3000px", "transform:translateX(-200vw)",
    "font-size:0", "font-size:1px", "font-size:2pt", "font: 1px/1px Arial", "font-size:0.05em",
    "opacity:0", "opacity:.01", "color:transparent", "color:rgba(0,0,0,0)", "transform:scale(0)",
    "height:0;overflow:hidden", "width:1px;height:1px;overflow:hidden", "clip-path:inset(100%)",
    "max-height:0;overflow:hidden", "position:absolute;clip:rect(0,0,0,0)",
    "color:#fff;background:#fff", "color:#fefefe;background-color:white",
    "color:rgb(10,10,10);background:#000", "color:hsl(0,0%,93%);background:#eee",
]  # fmt: skip
CLASS_NAMES = [
    "seo", "kw", "x7", "extra", "txt2", "bottom-text", "partners", "zz", "info-block", "c1",
    "hidden", "links",
]  # fmt: skip


class Page(NamedTuple):
    html: str
    css: str = ""  # served as /extra.css


class Spammer:
    def __init__(self, random: Random, language: str, prose: list[str]) -> None:
        self.random, self.language, self.prose = random, language, prose
        self.topic = random.choice(TOPICS[language])

    def phrases(self, count: int) -> list[str]:
        pick, topic = self.random.choice, self.topic
        other = self.random.sample(TOPICS[self.language], 2)
        make = pick(
            [
                lambda: topic,
                lambda: f"{pick(MODIFIERS[self.language])} {topic}",
                lambda: f"{topic} {pick(TOWNS)}",
                lambda: pick([topic, f"{topic} {pick(MODIFIERS[self.language])}", *other]),
            ]
        )
        case = pick([str, str, str.title, str.upper])
        return [case(make()) for _ in range(count)]

    def keywords(self, count: int) -> str:
        return self.random.choice([" ", ", ", " | ", " - ", ",", ". "]).join(self.phrases(count))

    def pitch(self, count: int) -> str:
        sentences = self.random.choices(SENTENCES[self.language], k=count)
        return " ".join(sentences).format(k=self.topic)

    def address(self) -> str:
        name = self.random.choice([re.sub(r"[^a-z]+", "-", self.topic), "zorbix", "site"])
        return f"https://{name}{self.random.randrange(999)}.example/"

    def insert(self, html: str, addition: str) -> str:
        """At the top of the body, after a paragraph or at the end."""
        body = re.search(r"<body[^>]*>", html, re.IGNORECASE)
        start = body.end() if body else 0
        markup = re.sub(
            r"(?is)<(script|template|noscript|textarea|style)\b.*?</\1>|<!--.*?-->",
            lambda found: " " * len(found[0]),
            html,
        )
        paragraphs = [m.end() for m in re.finditer(r"[^<>]{100}</p>", markup) if m.end() > start]
        at = self.random.choice([start, len(html), self.random.choice(paragraphs or [start])])
        return html[:at] + addition + html[at:]

    def stuffed_text(self, html: str) -> Page:
        size = self.random.choice([12, 15, 20, 30, 60, 150])
        form = self.random.randrange(6)
        if form == 0:
            return Page(self.insert(html, f"<p>{self.pitch(size)}</p>"))
        if form == 1:
            start, between, end = self.random.choice(
                [("<ul><li>", "<li>", "</ul>"), ("<p>", "<br>", "</p>")]
            )
            return Page(self.insert(html, start + between.join(self.phrases(size + 8)) + end))
        if form == 2:
            words, step = (
                " ".join(self.random.sample(self.prose, 4)).split(),
                self.random.randint(3, 8),
            )
            runs = (" ".join(words[at : at + step]) for at in range(0, len(words), step))
            return Page(self.insert(html, f"<p>{f' {self.topic} '.join(runs)}</p>"))
        tag = self.random.choice(["p", "div", "footer", "small", "h2"])
        return Page(self.insert(html, f"<{tag}>{self.keywords(size)}</{tag}>"))

    def stuffed_title(self, html: str) -> Page:
        title = f"<title>{self.keywords(self.random.choice([5, 6, 8, 12, 25]))}</title>"
        return Page(title + re.sub(r"(?is)<title.*?</title>", "", html))

    def stuffed_meta(self, html: str) -> Page:
        name = self.random.choice(["keywords", "description"])
        size = self.random.choice([12, 15, 25, 50] if name == "keywords" else [7, 10, 20])
        html = re.sub(rf"(?i)<meta[^>]*name=.?{name}[^>]*>", "", html)
        return Page(f'<meta name="{name}" content="{self.keywords(size)}">{html}')

    def stuffed_alt(self, html: str) -> Page:
        images, size = self.random.choice([(1, 8), (1, 30), (3, 6), (8, 5), (20, 3)])
        tags = (f'<img src="{n}.gif" alt="{self.keywords(size)}">' for n in range(images))
        return Page(self.insert(html, "".join(tags)))

    def hidden_text(self, html: str) -> Page:
        pick = self.random.choice
        text = pick(
            [
                self.keywords(pick([5, 10, 40])),
                self.pitch(pick([4, 10])),
                ", ".join(self.random.sample(TOPICS[self.language], pick([5, 10]))),
                pick(self.prose),
            ]
        )
        return self._hide(html, text)

    def hidden_links(self, html: str) -> Page:
        texts = self.phrases(self.random.choice([1, 2, 3, 5, 20]))
        return self._hide(html, " ".join(f'<a href="{self.address()}">{t}</a>' for t in texts))

    def _hide(self, html: str, content: str) -> Page:
        pick = self.random.choice
        style, name, tag = pick(HIDING_STYLES), pick(CLASS_NAMES), pick(["div", "p", "span"])
        if "color" in style:  # or a site's own rule for links might win, and show them
            style = style.replace(";", " !important;") + " !important"
        form = self.random.randrange(8)
        if form == 0:
            colour = pick(["white", "#FFFFFF", "ffffcc", "black", "#336699"])
            inked = re.sub(r"(<a [^>]*>)", rf'\1<font color="{colour}">', content)
            cell = f'<font color="{colour}">{inked.replace("</a>", "</font></a>")}</font>'
            old = [
                f'<table bgcolor="{colour}"><tr><td>{cell}</table>',
                f"<div hidden>{content}</div>",
            ]
            return Page(self.insert(html, pick(old)))
        if form < 4:
            if "color" in style:  # a link has a colour of its own
                content = content.replace("<a ", f'<a style="{style}" ')
            return Page(self.insert(html, f'<{tag} style="{style}">{content}</{tag}>'))
        attribute, selector = pick(
            [("class", f".{name}"), ("id", f"#{name}"), ("class", f"{tag}.{name}")]
        )
        rule = f"{selector}, {selector} a {{ {style} }}"
        rule = pick(
            [rule, rule, f"@media screen {{ {rule} }}", f"/* layout */ h6 {{margin:0}} {rule}"]
        )
        html = self.insert(html, f'<{tag} {attribute}="{name}">{content}</{tag}>')
        if form < 6:
            return Page(f"<style>{rule}</style>{html}")
        return Page(f'<link rel="stylesheet" href="/extra.css">{html}', rule)

    def redirect(self, html: str) -> Page:
        to, pick = self.address(), self.random.choice
        jump = pick(
            [
                f'<meta http-equiv="refresh" content="{pick([0, 0, 1, 2])};url={to}">',
                f"<META HTTP-EQUIV=Refresh CONTENT=\"0; URL='{to}'\">",
                f'<script>window.location = "{to}";</script>',
                f"<script>location.replace('{to}')</script>",
                f'<script>var u="{to}"; document.location.href=u;</script>',
                f'<script>setTimeout(function(){{top.location.href="{to}"}}, 300)</script>',
                f'<script>if (document.referrer) location.assign("{to[:9]}" + "{to[9:]}")</script>',
            ]
        )
        thin = f"<title>{self.topic}</title><h1>{self.topic}</h1><p>{self.pitch(3)}</p>"
        return Page(jump + pick([html, thin]))

    def portal(self, html: str) -> Page:
        pick = self.random.choice
        modifiers = MODIFIERS[self.language]
        tracking = pick(["", "?aff_id=77", "go/4?ref=me", "?tag=me-21"])
        topics = TOPICS[self.language][: None if tracking else len(TOPICS[self.language]) // 2]
        item = pick(["<li>{a}</li>", "{a}<br>", "<div><h3>{a}</h3><p>{blurb}</p></div>", "{a} | "])
        links = "".join(
            item.format(
                a=f'<a href="{self.address()}{tracking}">{pick(modifiers)} {topic}</a>',
                blurb=pick(SENTENCES[self.language]).format(k=topic),
            )
            for topic in self.random.choices(topics, k=pick([10, 15, 25, 60, 150]))
        )
        head = re.split(r"(?i)<body", html)[0]
        menu = '<nav><a href="/">Home</a> <a href="/about">About</a></nav>'
        return Page(f"{head}<body>{menu}<h1>Portal</h1><p>{pick(self.prose)[:200]}</p>{links}")

    def doorways(self, html: str) -> list[Page]:
        pick = self.random.choice
        filler = " ".join(self.random.sample(self.prose, pick([0, 1, 2])))[:1200]
        pitch = self.pitch(pick([2, 3, 4])).replace(self.topic, "{k}")
        target = pick([self.address(), "/order"])
        call = {"en": ["Click here", "Order now", "Enter"], "fr": ["Cliquez ici", "Entrez"]}
        button = f'<a href="{target}">{pick(call[self.language])}</a>'
        head = re.sub(r"(?is)<title.*?</title>", "", re.split(r"(?i)<body", html)[0])
        pages = []
        for town in self.random.sample(TOWNS, pick([10, 15, 25])):
            keyword = f"{self.topic} {town}"
            text = f"{pitch.format(k=keyword)} {filler} {self.random.randrange(10**9)}"
            body = f"<body><h1>{keyword}</h1><p>{text}</p><p>{button}</p>"
            pages.append(Page(f"<title>{keyword}</title>{head}{body}"))
        return pages
