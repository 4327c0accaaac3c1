"""Rules on the words of a message, English and French. The model has no say in them."""

import re

from tensai_tui.text import fold, words

SIMPLE_BUDGET = 256
PROBLEM_BUDGET = 1024
# A request is made at the start of a message; the rest may be a pasted page.
_READ_CHARACTERS = 2000


def _any(text: str) -> str:
    """A pattern for any one of these words, with the space that follows it. _ joins a phrase."""
    return "(?:" + "|".join(text.split()).replace("_", " ") + ") "


_SONG = "songs? rap lullaby ballade? chansons? berceuse"
_TEXT = f"""
    story stories tales? fairytale fables? poems? poetry haikus? sonnets? limericks? verses? ode
    lyrics rhymes? essays? dialog(?:ue)?s? monologue screenplay fanfic histoires? contes? recit
    poemes? poesie quatrain comptine paroles dissertation redaction essai(?=_sur) {_SONG}"""
# These have a commoner meaning: a text only where a verb of writing and what follows agree.
_DOUBTFUL = "play scene novel nouvelle vers piece roman essai"
_STEMS = [word[:4] for word in f"{_TEXT} {_DOUBTFUL}".split()]
_WRITE = r"""
    write writing compose[rz]? invente?[rz]? make_up come_up_with sing ecri(?:s|t|re|vez)
    redige[rz]? imagine[rz]? chante[rz]?"""
_MAKE = "create generate draft craft make cree[rz]? genere[rz]? fais fait faire faites"
_ASK = """
    tell give want like love need recite read hear how_about what_about (?:can|could|may)_i_have
    raconte[rz]? donne[rz]? dis veux voudrais aimerais faut besoin_d lis"""
_PRONOUN = "me us moi nous him her them lui leur please my_\\w+"
_INDEFINITE = r"a an another some one two three four five un une des deux trois quelques \d+"
_DEFINITE = "the my our le la les l mon ma mes"
_FILLER = """
    please pls stp svp hey hi hello salut bonjour now short quick little funny sad scary love
    bedtime petite? courte? jolie? [,.]"""
_TOPIC = r"about on for please sur pour stp svp [,.] \Z"
# What cannot stand between a verb and the text that it asks for.
_NOT_A_MODIFIER = """
    to of on in at for about that this these the my your an? by with from called news true event
    note list de d du sur pour vers avec que ce cet cette le la les l une? evenement cours [.]"""
_ALONE = r"(?!club |class |event |night |reading |due |deadline )"
_MODIFIERS = rf"(?:(?!{_any(_NOT_A_MODIFIER)})\S+ ){{0,12}}?"
_AN = rf"(?:{_any(_PRONOUN)})?{_any(_INDEFINITE)}{_MODIFIERS}"
_HEARD = rf"(?!{_any(_SONG)}(?!about |sur ))"  # "I want a song by Queen" is for the player.
_REQUESTS = (
    rf"{_any(_WRITE)}(?:{_any(_PRONOUN)})?(?:{_any(_INDEFINITE + ' ' + _DEFINITE)})?"
    rf"{_MODIFIERS}(?:{_any(_TEXT)}|{_any(_DOUBTFUL)}(?=about |sur |de |d |en |ou |\Z))",
    rf"{_any(_MAKE)}{_AN}{_any(_TEXT)}",
    rf"{_any(_ASK)}{_AN}{_HEARD}{_any(_TEXT)}",
    rf"^(?:{_any(_FILLER)})*(?:{_AN})?{_HEARD}{_any(_TEXT)}(?={_any(_TOPIC)[:-1]}(?: |\Z))",
)
_OTHER_THING = """
    timer countdown alarm reminder mail e_mail email sms text_message link url calendar clipboard
    torch flashlight weather minuteur minuterie alarme reveil rappel courriel texto lien agenda
    calendrier meteo"""
_OTHER_VERB = """
    remind copy search remember memorize send text open wake set start add save play listen turn
    calculate convert rappelle copie[rz]? cherche recherche retiens souviens envoie envoye[rz]
    joue[rz]? ecouter ouvre reveille mets lance ajoute enregistre allume calcule convertis"""
_QUESTION = "what_time what_s_the tell_me_the quelle_heure quel_temps"
_OTHER_WORK = _any(f"{_OTHER_THING} {_OTHER_VERB}")
# A poem about an alarm is only a poem. A poem and an alarm needs the tools.
_MORE_WORK = (
    rf"(?:^| )(?:{_any('and then also plus et puis ensuite aussi [,.]')}(?:please |le |la |l )?"
    rf"{_any(f'{_OTHER_VERB} {_OTHER_THING} {_QUESTION}')}"
    rf"|{_any('and plus et by via par in into as to dans')}(?:an? |une? |my |mon )?"
    rf"{_any(_OTHER_THING)})"
)
_ADDRESS = r"https?:|www\.|\w@\w|\w\.(?:com|org|net|fr|io)\b"
_ABOUT_WRITING = r"(?:^| )(?:how (?!about )|why |who |when |comment |pourquoi |qui |quand )[^,.]*$"
_NUMBER_WORDS = """
    two three four five six seven eight nine ten eleven twelve fifteen twenty thirty forty fifty
    hundred thousand half twice deux trois quatre cinq sept huit neuf dix onze douze quinze vingt
    trente quarante cinquante cent mille moitie"""
_NUMBERS = frozenset(_NUMBER_WORDS.split())
_STEPS = r"step by step|\bprove\b|etape par etape|pas a pas|\bdemontre|\bprouve"


def _spaced(text: str) -> str:
    """Each word, comma and end of sentence, with one space after it."""
    marked = re.sub(r"[!?;:\n]", ".", text)
    return "".join(f"{token} " for token in re.findall(r"[^\W_]+|[,.]", marked))


def asks_for_creative_writing(message: str) -> bool:
    """Whether the message asks for a story, poem, song, essay or dialogue, and for nothing else."""
    text = fold(message[:_READ_CHARACTERS])
    # Most messages name no such text, and so need not wait for the long patterns to compile.
    if not any(stem in text for stem in _STEMS) or re.search(_ADDRESS, text):
        return False
    said = _spaced(text)
    request = re.search(rf"(?<!\S)(?:{'|'.join(_REQUESTS)}){_ALONE}", said)
    if not request:
        return False
    before, after = said[: request.start()], said[request.end() :]
    return not (
        re.search(rf"(?<!\S){_OTHER_WORK}", before)
        or re.search(_ABOUT_WRITING, before)
        or re.search(_MORE_WORK, after)
    )


def reasoning_budget(message: str) -> int:
    """How many tokens the model may think for, over the whole reply."""
    text = fold(message[:_READ_CHARACTERS])
    numbers = len(re.findall(r"\d+(?:[.,:]\d+)*", text)) + sum(w in _NUMBERS for w in words(text))
    is_problem = (len(text.split()) >= 25 and numbers >= 2) or re.search(_STEPS, text)
    return PROBLEM_BUDGET if is_problem else SIMPLE_BUDGET
