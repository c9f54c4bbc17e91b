"""Words that carry grammar rather than a topic.

Those that are also a topic once folded are left out: `us` and `may`; `été`, `or` and `ton` in
French; and the `c` and `d` of the vitamins.
"""

from functools import cache

from portal.text.tokens import words

_QUESTION_WORDS = {
    "da": "hvad hvem hvilke hvilken hvor hvordan hvorfor hvornår",
    "de": "wann warum was welche welcher welches wer wie wo",
    "en": "how what when where which who whom whose why",
    "es": "cómo cuál cuáles cuándo cuánto cuántos dónde qué quién",
    "fr": """combien comment laquelle lequel lesquelles lesquels pourquoi qu quand que quel quelle
        quelles quels qui quoi""",
    "it": "chi come dove perché quale quali quando quanto",
    "nl": "hoe waar waarom wanneer wat welke wie",
    "no": "hva hvem hvilke hvilken hvor hvordan hvorfor",
    "pt": "como onde quais qual quando quanto quem",
    "ru": "где зачем как какая какие какой когда кто почему сколько что",
    "sv": "hur när vad varför vem vilka vilken",
}
_OTHER_WORDS = {
    "da": """af at de den der det du eller en er et for fra han har hun i ikke jeg kan med men og om
        på sig som til var vi""",
    "de": """aber als am an auch auf aus bei bis das dass dem den der des die diese dieser dieses du
        durch ein eine einem einen einer eines er es für haben hat ich ihr im in ist kann mit nach
        nicht noch nur oder sein sich sie sind so über um und vom von vor war wenn werden wir wird
        zu zum zur""",
    "en": """a about also am an and any are aren as at be because been being both but by can could
        did didn do does doesn doing don during each for from had has have having he her here hers
        him his i if in into is isn it its itself ll me might must my no nor not of on onto or our
        ours s shall she should so some such t than that the their theirs them then there these they
        this those through to too upon ve very was wasn we were whether while will with would you
        your yours""",
    "es": """a al con de del el ella ellos en entre es esa ese esta estas este esto estos fue ha han
        hay la las le les lo los más me mi no o para pero por se ser si sin sobre son su sus un una
        unas unos y ya""",
    "fr": """à afin ai ainsi alors au aussi aux avaient avait avec avez avoir avons car ce ceci cela
        celle celles celui ces cet cette ceux chez comme dans de des donc dont du elle elles en
        entre est et étaient était être eu eux fut il ils j je jusqu l la le les leur leurs lors
        lorsqu lorsque lui m ma mais me mes moi mon n ne ni nos notre nous on ont ou par pas peut
        pour puisqu s sa se sera ses si soit son sont suis sur t ta te tes toi très tu un une vos
        votre vous y""",
    "it": """a ad agli ai al alla alle anche che ci con da dal dalla degli dei del dell della delle
        di e ed gli ha hanno i il in l la le lo ma nei nel nell nella non o per più questa questo se
        si sono su sul sulla un una uno""",
    "nl": """aan als bij dan dat de deze die dit door een en er het hij ik in is je kan maar met
        naar niet of om ook op over te tot uit van voor was we worden wordt ze zijn""",
    "no": """av at de den det du eller en er et for fra han har hun i ikke jeg kan med men og om på
        seg som til var vi å""",
    "pt": """a ao aos as com da das de do dos e ela ele em entre essa esse esta este eu foi mais mas
        na não nas no nos o os ou para pela pelo por que são se sem ser seu sua um uma""",
    "ru": """а бы был была были было в во вы для до его ее если же за и из или их к ли мы на не но о
        об он она они от по при с со так то у это я""",
    "sv": """att av de den det du eller en ett från för han har hon i inte jag kan med men och om på
        sig som till var vi är""",
}


@cache
def stop_words(language: str) -> frozenset[str]:
    """Folded, and empty for a language that has no list."""
    return question_words(language).union(words(_OTHER_WORDS.get(language, "")))


@cache
def question_words(language: str) -> frozenset[str]:
    return frozenset(words(_QUESTION_WORDS.get(language, "")))
