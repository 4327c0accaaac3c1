"""Which of the commonest languages a text is in, by its script and its function words."""

import re
import unicodedata
from collections import Counter

_FUNCTION_WORDS = {
    "English": """the and is are was were be been have has had of to in it that this you your i my
        we our they he she not with for on at from but or will would could can please what where
        when there a an do does me so if again thanks thank hello good""",
    "French": """le la les un une des du de et est sont était être ai avez je tu il elle nous vous
        ils ne pas que qui ce cette ces dans pour sur avec mais ou où au aux mon ma mes ton votre
        à en se me te on très plus merci bonjour suis c j l d qu n s y a ça
        moi toi lui leur tout tous toute rien bien encore chez sans aussi comme quand fait faut
        peux veux vais êtes ont avons notre vos tes ses cet déjà trop demain""",
    "German": """der die das den dem des ein eine einen und ist sind war ich du er sie es wir ihr
        nicht mit für auf von zu zum im in an am aber oder wenn dass auch bitte wird werden haben
        hat habe kann wie was wo mein ihre uns mir sich noch bis um danke guten morgen""",
    "Spanish": """el la los las un una y es son está están de del que en no por para con se su sus
        al lo le me te mi tu yo pero como más muy hay este esta dónde qué cuando gracias hola a
        estoy tengo buenos favor""",
    "Italian": """il lo la i gli le un una e è sono di del della che in non per con si su al alla da
        ma come più molto questo questa dove io tu mi ti ho ha grazie ciao a nel anche l""",
    "Portuguese": """o a os as um uma e é são está de do da dos das que em no na não por para com se
        seu sua ao mas como mais muito este esta onde eu você meu minha obrigado olá foi me""",
    "Dutch": """de het een en is zijn was ik je jij hij zij we wij niet met voor op van te in aan
        maar of als dat dit die ook wordt hebben heeft heb kan hoe wat waar mijn er naar om""",
    "Polish": """i w na z że się nie to jest są do jak ale po co tak za od dla czy ja ty my mnie
        jestem być był bardzo gdzie proszę dziękuję ten ta już tylko przez o a""",
    "Turkish": """ve bir bu şu için ile de da değil ben sen biz siz çok daha ama ne nerede var yok
        mi mı gibi kadar sonra lütfen teşekkür merhaba olarak her en""",
    "Swedish": """och är att det som en ett på av för med inte jag du han hon vi de den till har var
        om men kan ska min din från här tack hej i""",
    "Romanian": """și este sunt un o de la în pe cu nu că care pentru din să se mai dar eu tu noi
        foarte unde acest această mulțumesc am a al ce vă""",
    "Indonesian": """dan yang di ke dari ini itu tidak dengan untuk saya kamu anda kami kita adalah
        akan ada pada juga sudah bisa atau apa terima kasih tolong""",
    "Vietnamese": """và là của có không tôi bạn một những các được trong cho với này đó đã sẽ rất ở
        đâu cảm ơn xin chào""",
}
_WORDS = {name: frozenset(listed.split()) for name, listed in _FUNCTION_WORDS.items()}
#: By the first word of a letter's name in Unicode. Other scripts are not judged.
_SCRIPTS = {
    "CYRILLIC": ("Russian", "Ukrainian", "Bulgarian", "Serbian"),
    "ARABIC": ("Arabic", "Persian", "Urdu"),
    "CJK": ("Chinese", "Japanese"),
    "HIRAGANA": ("Japanese",), "KATAKANA": ("Japanese",), "HANGUL": ("Korean",),
    "GREEK": ("Greek",), "HEBREW": ("Hebrew",), "DEVANAGARI": ("Hindi",), "THAI": ("Thai",),
    "BENGALI": ("Bengali",), "TAMIL": ("Tamil",),
}  # fmt: skip
_NEVER_LATIN = {name for names in _SCRIPTS.values() for name in names} - {"Serbian"}
_SAMPLE = 2000
#: How many more function words one language must have than another, and what share of the text.
_LEAD, _SHARE = 2, 0.2
#: A language whose words are not listed shares some with a neighbour, but not this many.
_SHARE_OVER_UNLISTED = 0.45


def tongue_of(text: str) -> str:
    """The English name of its language. Empty where that is not clear."""
    if (script := _script(text)) != "LATIN":
        names = _SCRIPTS.get(script, ())
        return names[0] if len(names) == 1 else ""
    counts, total = _counts(text)
    (best, most), (_second, fewer) = counts.most_common(2)
    return best if most - fewer >= _LEAD and most >= total * _SHARE else ""


def is_not_in(text: str, tongue: str) -> bool:
    """Whether it is surely in another language."""
    if (script := _script(text)) != "LATIN":
        return script in _SCRIPTS and tongue not in _SCRIPTS[script]
    if tongue in _NEVER_LATIN:
        return True
    counts, total = _counts(text)
    best, most = counts.most_common(1)[0]
    if tongue not in _WORDS:  # A model that lacks a language falls back on English.
        return best == "English" and most > _LEAD and most >= total * _SHARE_OVER_UNLISTED
    return most - counts[tongue] >= _LEAD and most >= max(total * _SHARE, 2 * counts[tongue])


def _script(text: str) -> str:
    letters = filter(str.isalpha, text[:_SAMPLE])
    counts = Counter(unicodedata.name(each, "?").split()[0] for each in letters)
    if counts["HIRAGANA"]:
        counts["HIRAGANA"] += counts.pop("CJK", 0)
    counts["LATIN"] //= 3  # Names and addresses stay in Latin letters, in any language.
    script, count = counts.most_common(1)[0]
    return script if count else ""


def _counts(text: str) -> tuple[Counter[str], int]:
    said = re.findall(r"[^\W\d_]+", unicodedata.normalize("NFC", text[:_SAMPLE]).lower())
    counts = {name: sum(word in own for word in said) for name, own in _WORDS.items()}
    return Counter(counts), len(said)
