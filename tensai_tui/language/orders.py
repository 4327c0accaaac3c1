"""Telling an order from its opposite, which a small model often cannot."""

import re
from typing import Literal

from tensai_tui.language.phrase import MAX_LENGTH
from tensai_tui.text import fold

SCHEDULED = (
    r"alarm|timer|countdown|reminder|event|appointment|meeting"
    r"|alarme|reveil|minuteur|minuterie|chrono|compte a rebours|rappel|evenement|rendez vous|rdv"
    r"|reunion"
)
PLAYING = r"music|song|track|playback|podcast|radio|musique|chanson|morceau|lecture"

_POLITE = (
    r"(?:(?:please|pls|hey|ok|okay|oh|no|now|just|actually|(?:can|could|would|will) (?:you|u)"
    r"|i (?:want|need|d like)(?: you)? to|non|bon|finalement|stp|svp|merci d|merci de|est ce que"
    r"|(?:peux|pourrais) tu|tu (?:peux|pourrais)|(?:pouvez|pourriez) vous|je (?:veux|voudrais)"
    r"|,) )*"
)
_CANCEL = (
    r"cancel|delete|remove|stop|kill|clear|disable|deactivate|dismiss|silence|snooze|pause|scrap"
    r"|unset|(?:turn|switch|shut|call) off|get rid of|(?:turn|switch)(?= (?:\w+ ){1,6}off )"
    r"|(?:annule|supprime|efface|enleve|retire|arrete|stoppe|desactive|coupe|vire)[rz]?"
    r"|etein(?:s|dre)|eteignez|(?:mets|mettre|mettez)(?= (?:\w+ ){0,6}en pause )"
    r"|(?:don t|dont|do not) (?:set|start|put|add|play)|no need (?:for|to \w+)"
    r"|ne? (?:mets|lance|regle|ajoute|joue) (?:pas|plus)|pas besoin"
)
# Words that start another thought: "remove the cake when the timer rings".
_LINKS = r"(?:when|after|before|with|in|quand|apres|avant|avec|dans|,) "
_SOMETHING_NEW = (
    r"\b(?:set|make|start|put|add|book|create|schedule|wake|remind|play|move|change|replace|redo"
    r"|restart|reschedule|instead|new|another|(?:re)?met(?:s|tre|tez)(?! en pause)|plutot|nouve\w+"
    r"|(?:(?:re)?lance|regle|programme|ajoute|cree|joue|decale|remplace|change)[rz]?|(?:re)?fais"
    r"|(?:reveille|rappelle) moi|autre|a la place)\b"
    # "Cancel the timer, 15 minutes" and "delete the alarm and do 8:30" give a new value.
    r"|(?:,|\b(?:and|then|et|puis)(?! (?:the|my|le|la|l|mon|ma|celui|celle) )) (?:\w+ ){0,2}"
    r"(?:\d|(?:minute|hour|heure|second|seconde)s? )"
)
_TORCH = (
    r"(?:\w+ ){0,2}(?:torch|flashlight|flash|light|torche|lampe|lumiere)(?: de poche| torche)? "
)
_ON = rf"(?:(?:turn|switch|put) on|enable|(?:r?allume|active)[rz]?) {_TORCH}"


def _tokens(message: str) -> str:
    marked = re.sub(r"[.;!?\n]+(?=\s|$)", ",", fold(message[:MAX_LENGTH]))
    return "".join(f"{token} " for token in re.findall(r"[^\W_]+|[,/]", marked))


def only_cancels(message: str, things: str) -> bool:
    """Whether `message` calls off one of `things`, or "it", and asks for nothing in its place."""
    said = _tokens(message)
    thing = rf"(?:(?!{_LINKS})\w+ ){{0,6}}?(?:{things})s? "
    it = r"(?:it|that|this|them|le|la|les|ca) (?=(?:off |please |stp )*(?:,|$))"
    request = re.match(rf"{_POLITE}(?:{_CANCEL}) (?:{thing}|{it})", said)
    return bool(request and not re.search(_SOMETHING_NEW, said[request.end() :]))


def torch_state(message: str) -> Literal["on", "off"] | None:
    """The state that `message` orders, if it is that order and nothing more."""
    said, end = _tokens(message), r"(?:(?:please|pls|now|thanks|stp|svp|merci|,) )*"
    if re.fullmatch(rf"{_POLITE}{_ON}{end}", said):
        return "on"
    return "off" if re.fullmatch(rf"{_POLITE}(?:{_CANCEL}) {_TORCH}(?:off )?{end}", said) else None
