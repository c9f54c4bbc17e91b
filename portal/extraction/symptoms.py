"""Pages that come with status 200 and are not what was asked for."""

import re

from portal.extraction.document import Document

MAX_NOTICE_LENGTH = 600  # a longer main text has something to say, if only about errors
MAX_HEADLINE_LENGTH = 120
MAX_SHELL_LENGTH = 200  # a longer main text is more than a request to turn JavaScript on

_THING = (
    r"(?:(?:the|this|that|la|le|cette|ce|die|diese|esta|essa|a|de|deze) |l')?"
    r"(?:requested |angeforderte |gesuchte )?"
    r"(?:web ?page|page|file|fichier|document|url|article|post|product|produit|content|contenu"
    r"|resource|ressource|object|objet|seite|datei|p[aá]gina|strona|strony|страница|sidan|sayfa)"
    r"(?: (?:that )?you(?: are|'re| were| have)? (?:looking for|requested|asked for)"
    r"| que vous (?:re)?cherchez| demandée?| recherchée?| que buscas?| solicitada| richiesta)?"
)
_MISSING = (
    r"(?:(?:was |is )?not found|(?:can ?not|can't|could not|couldn't) be found"
    r"|(?:does not|doesn't) exist|no longer exists|(?:is )?no longer available"
    r"|(?:est )?introuvable|non trouvée?|inexistante?"
    r"|n'existe (?:pas|plus)(?: ou (?:n'existe )?plus)?"
    r"|n'a pas (?:été|pu être) trouvée?|(?:wurde )?nicht gefunden|existiert nicht"
    r"|konnte nicht gefunden werden|no encontrada|no existe|não (?:foi )?encontrada|não existe"
    r"|non (?:è stata )?trovata|non esiste|niet gevonden|bestaat niet|nie (?:została )?znaleziona"
    r"|nie istnieje|не найдена|не существует|hittades inte|bulunamadı)"
)
_APOLOGY = r"(?:o+u?ps|whoops|uh oh|(?:we're |we are )?sorry(?: but)?|désolée?s?(?: mais)?)"
_ERROR = r"(?:http|error|erreur|fehler|erro|errore|fout|błąd|ошибка)"
_CODE = rf"(?:{_ERROR} ){{0,2}}404(?: {_ERROR})?"
_STATEMENT = (
    rf"{_THING} {_MISSING}|not found|introuvable|nothing found|no such page|nie znaleziono strony"
    rf"|we (?:can ?not|can't|could not|couldn't) find {_THING}"
    r"|(?:お探しの)?ページ[がは]見つかりません(?:でした)?|页面不存在|页面未找到|找不到(?:页面|网页|網頁|頁面)"
    r"|페이지를 찾을 수 없습니다|الصفحة غير موجودة"
)
_NOTICE = re.compile(
    rf"(?:(?:{_APOLOGY}|{_ERROR}) )?(?:(?:{_CODE} )?(?:{_APOLOGY} )?(?:{_STATEMENT})"
    rf"(?: {_CODE}| on this server| sur ce serveur)?|{_CODE})"
)
_TITLE_PARTS = re.compile(r" [-–—|·•»/:]+ |\|")
_SENTENCE_END = re.compile(r"[.!。\n]")
_WORDS = re.compile(r"[\w']+")
_ASKS_FOR_SCRIPTS = re.compile(
    r"(?:enabl|activ|aktivier|turn on|requir|requier|nécessit|need|without|sans)"
    r"[^.]{0,40}javascript"
    r"|javascript[^.]{0,40}(?:enabled|disabled|activ|aktivier|required|requis|nécessaire)"
    r"|^(?:loading|chargement)(?: en cours)?\W*$",
    re.IGNORECASE | re.MULTILINE,
)


def says_not_found(page: Document) -> bool:
    """Whether a short page opens with such a notice, and not with words about such notices."""
    if len(page.text) > MAX_NOTICE_LENGTH:
        return False
    name, *others = _TITLE_PARTS.split(page.title)
    headlines = [name, *(part for part in others if not part.isdigit())]  # `Rooms - 404`
    # The site's name may come first; more headings than that make a list of statuses.
    headlines += page.headings if len(page.headings) <= 2 else page.headings[:1]
    headlines.append(_SENTENCE_END.split(page.text, maxsplit=1)[0])
    return any(map(_is_notice, headlines))


def _is_notice(headline: str) -> bool:
    if len(headline) > MAX_HEADLINE_LENGTH:
        return False
    return bool(_NOTICE.fullmatch(" ".join(_WORDS.findall(headline.lower().replace("’", "'")))))


def is_empty_shell(text: str, has_content: bool) -> bool:
    """Whether the text of a page with scripts only stands in for what they will fetch.

    `has_content` is false where all of it is furniture.
    """
    if len(text) > MAX_SHELL_LENGTH:
        return False
    return not has_content or bool(_ASKS_FOR_SCRIPTS.search(text))
