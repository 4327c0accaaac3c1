"""Rules on the words of a message, English and French. The model has no say in them."""

import re

from tensai_tui.text import fold, words

SIMPLE_BUDGET = 256
PROBLEM_BUDGET = 1024
# A request is made at the start of a message; the rest may be a pasted page.
_READ_CHARACTERS = 2000


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


_TEXTS = _set("""
    story stories tale tales fairytale fable poem poems poetry haiku haikus sonnet limerick verse
    verses ballad ode lullaby lyrics song songs rap rhyme essay essays dialogue dialog monologue
    screenplay fanfic histoire histoires conte contes recit poeme poemes poesie quatrain ballade
    berceuse comptine chanson chansons paroles essai dissertation redaction""")
# These also name something to listen to, so only a verb of writing makes them a text.
_SONGS = _set("song songs rap lullaby ballad chanson chansons berceuse ballade")
_WRITE = _set("""
    write writing compose create invent generate draft craft imagine make sing ecris ecrire ecrivez
    redige rediger redigez composer composez cree creer creez invente inventer inventez imaginer
    imaginez genere generer fais faire faites chante chanter chantez""")
_ASK = _set("""
    tell give want like need have recite read raconte raconter racontez donne donner donnez dis
    veux voudrais aimerais faut besoin lis""")
_INDEFINITE = _set("a an another some one two three four five un une des deux trois quatre cinq")
_DEFINITE = _set("the this that my your his her its our le la les l ce cet cette ces mon ma mes")
_FILLER = _set("""
    me us moi nous please pls stp svp hey hi hello salut bonjour now short quick little funny sad
    scary love bedtime petit petite court courte joli jolie""")
_OTHER_WORK = _set("""
    timer countdown alarm remind reminder mail email sms link url http https www calendar clipboard
    copy torch flashlight weather search remember memorize send play minuteur minuterie alarme
    reveil rappelle rappel courriel texto lien agenda calendrier copie copier meteo cherche
    recherche retiens souviens envoie envoyer envoyez joue jouer""")
_JOINS = _set("and then also plus et puis ensuite aussi")
_OTHER_VERBS = _set("text open wake set start add call ouvre reveille mets lance ajoute")
_TOPIC = _set("about on of sur de d")
_NUMBERS = _set("""
    two three four five six seven eight nine ten eleven twelve fifteen twenty thirty forty fifty
    hundred thousand half twice deux trois quatre cinq sept huit neuf dix onze douze quinze vingt
    trente quarante cinquante cent mille moitie""")
_STEPS = r"step by step|\bprove\b|etape par etape|pas a pas|\bdemontre|\bprouve"


def asks_for_creative_writing(message: str) -> bool:
    """Whether the message asks for a story, poem, song, essay or dialogue, and for nothing else."""
    said = words(message[:_READ_CHARACTERS])
    for position, word in enumerate(said):
        if word in _TEXTS and _is_asked_for(word, said[:position], said[position + 1 :]):
            return not _wants_more(said[:position], said[position + 1 :])
    return False


def _is_asked_for(kind: str, before: list[str], after: list[str]) -> bool:
    near = before[-8:]
    articles = [word for word in near if word in _INDEFINITE | _DEFINITE or word.isdigit()]
    if articles and articles[-1] in _DEFINITE:
        # "The story of the Eiffel Tower" exists already, unless it is to be written.
        return len(near) > 1 and near[-1] in _DEFINITE and near[-2] in _WRITE - {"make", "fais"}
    if _WRITE.intersection(near):
        return True
    if kind in _SONGS and not _TOPIC.intersection(after[:1]):
        return False
    if all(word in _INDEFINITE | _FILLER for word in before):
        # "History" is also histoire: a bare "histoire de France" asks for facts.
        return bool(articles) or kind not in ("histoire", "story") or after[:1] == ["about"]
    is_question = before[0] in ("what", "who", "which", "how", "why", "qui", "quel", "comment")
    return bool(articles and _ASK.intersection(near)) and not is_question


def _wants_more(before: list[str], after: list[str]) -> bool:
    """A poem about an alarm is only a poem. A poem and an alarm needs the tools."""
    if _OTHER_WORK.intersection(before) or {"http", "https", "www"}.intersection(after):
        return True
    if _OTHER_VERBS.intersection(before) and _JOINS.intersection(before):
        return True
    in_topic = False
    for previous, word in zip(["", *after], after, strict=False):
        if word in _TOPIC:
            in_topic = True
        elif word in _JOINS | _OTHER_VERBS | {"by", "par", "via", "from", "send", "envoie"}:
            in_topic = False
        if (word in _OTHER_WORK and not in_topic) or (word in _OTHER_VERBS and previous in _JOINS):
            return True
    return False


def reasoning_budget(message: str) -> int:
    """How many tokens the model may think for, over the whole reply."""
    text = fold(message[:_READ_CHARACTERS])
    numbers = len(re.findall(r"\d+(?:[.,:]\d+)*", text)) + sum(w in _NUMBERS for w in words(text))
    is_problem = (len(text.split()) >= 25 and numbers >= 2) or re.search(_STEPS, text)
    return PROBLEM_BUDGET if is_problem else SIMPLE_BUDGET
