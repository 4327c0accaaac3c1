"""French words for calls, texts, notifications and messaging apps. The English file explains."""

from typing import Any

WORDS = {
    "code_sign": r"""codes?|mot de passe|usage unique|verifi\w+|authentifi\w+|connexion|valider
        validation|communiquez|partagez""",
    "code_word": "codes?|mot de passe a usage unique",
    "asks_to_see": """quel|quels|quoi|lis|lire|lisez|montre|montrer|affiche|donne|donner|dis|dire
        recu|arrive|besoin|trouve""",
    "keeps_code": """pas|jamais|sans|cache|cacher|masque|masquer|sauf|copie|copier
        code (?:postal|source|qr)|qr code""",
    "before_letter_code": "est",
    "around_code": "<around_sender>|<code_word>|le|la|mon|ma",
    "around_sender": "de|d|du|par|la part|quelqu|un|moi",
    "that_person": "lui|leur|le|la|les|elle|eux|ce numero|cette personne|expediteur",
    "replying": "reponds|repond|repondez|repondre",
    "before_past": "pendant|durant|dans|de|du|d|plus tot",
    "lately": "recemment|dernierement|derniers?|tout a l heure|(?:en |pendant )?mon absence",
    "overnight": "(?:cette |la )?nuit(?: derniere)?",
    "past_stretch": "(?:(?:ces|les) )?(?:derniere?s?)|ces|les",
    "only_last": "dernier",
    "unread": "non lus?|nouveaux?",
    "around_notifier": "sur|de|d|dans|par|mes|les|l|appli|application|notifications?|notifs?",
    "via_app": "sur|via|par|avec|dans|en",
    "around_messenger": "un|le|l|mon|appli|application|message|appel",
    "after_app_name": "",
    "leads_to_app": "suis|es|est|sommes|moi|toi|parle|voit|appelle|retrouve|pas|plus",
    "video_call": "visio|(?:appel|en) video",
    "at_sign": "arobase|at",
    "dot": "point",
    "describes_text": """pour(?: lui| leur)? (?:demander (?:une?|des?|du|la|les?)|remercier|inviter)
        pour (?:le|la|les|l) (?:remercier|inviter|feliciter)""",
    "by_sms": "sms|texto",
}

TABLES: dict[str, dict[Any, str]] = {
    "call_kind": {
        "missed": "manques?|rates?|loupes?|en absence",
        "made": "(?:j ai|ai je) (?:appele|telephone)|sortants?|passes",
        "received": "qui|m a|entrants?|recus?",
    },
    "messenger": {"sms": "texto|messages?", "e-mail": "e ?mail|mail|courriel"},
}
