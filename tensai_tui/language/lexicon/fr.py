"""French. `en.py` explains the entries."""

from typing import Any

from tensai_tui.language.lexicon.shape import Lexicon, numbered

_WORDS = {
    # Numbers
    "and": "et",
    "a_number": "",
    "a_unit": "",
    "after_scale": "",
    "linked_unit": "et (?:un|une|onze)",
    "takes_teens": "soixante|quatre vingts?",
    "point": "virgule",
    "minus": "moins",
    "half": "demie?",
    "quarter": "quart",
    # Durations
    "before_duration": "pendant |dans |pour |environ |de |d'",
    "after_duration": "",
    "of": "",
    "of_unit": "d'|de[ ]",
    "bare_unit": "minute",
    # Times of day
    "before_clock": "a|pour|vers|des",
    "after_clock": "pile|precises?",
    "minutes": "min(?:ute)?s?",
    "past_hour": "",
    "to_hour": "",
    "hour_plus": "et",
    "hour_minus": "moins",
    "the_quarter": "le",
    "noon": "midi",
    "midday": "",
    "midnight": "minuit",
    "hours": "heures?",
    "hours_short": "",
    "oclock": "",
    "oclock_in_sentence": "",
    "oh": "",
    "this_part": "ce|cet|cette",
    "every_part": "chaque|tou(?:te)?s les",
    "in_part": "du |de la |dans la |le |la |au |en |(?:de |dans )?l'",
    "names_today": "aujourd",
    "day_ending": "",
    "range_from": "de|entre",
    "range_to": "a|jusqu'a",
    "range_to_or_at": "a",
    # Days
    "before_day": "le|la|les|pour|de|a",
    "on_day": "pour",
    "on_weekday": "",
    "the_day": "le",
    "the_after_month": "",
    "nth": "er",
    "nth_with_month": "e|eme",
    "nth_after_month": "",
    "doubtful_month": "fev|avr",
    "in": "dans",
    "from_today": "",
    "ago_after": "",
    "ago_before": "il y a",
    "next_days": r"\d\d? prochains jours",
    "this_period": "ce|cette",
    "next_before": "",
    "last_before": "",
    "this_after": "-ci",
    "next_after": "prochaine?",
    "last_after": "derniere?",
    "weekend": "week[ -]?end",
    "days_from": "du|de",
    "days_to": "au|a",
    "now": "maintenant|tout de suite",
    "before_delay": "dans|d'ici",
    "after_delay": "",
    "all_day": "toute la journee",
    # Repeats
    "every": "chaque|tous les|toutes les semaines|les?",
    "every_day": "tous les jours|chaque jour",
    "plural_day": "dis|ches",
    "repeat_filler": "et|du|de",
    "repeat_to": "au|a",
    "except": "sauf",
    "doubtful_repeat": "tous les jours de la semaine",
    "doubtful_repeat_choices": "tous les jours|du lundi au vendredi",
    # Days and times inside a whole sentence
    "before_weekday": "chaque|tous les",
    "several_days": "week-?ends",
    "day_phrase": """(?:apres[ -])?demain|tous les (?:jours|matins|soirs)
        chaque (?:jour|matin|soir)|en semaine""",
    "day_hint": r"jour|semaine|quotidien|\ble \d",
    "day_hint_word": "tous|toutes|chaque|lun|mer|jeu|ven|sam|dim|dem1|2m1",
    "part_before_clock": "soir|apres-midi|matin",
    "at": "a|vers",
    "clock_to_part": "du |ce |cet |demain |de l'",
    # Orders
    "scheduled": """alarme|reveil|minuteur|minuterie|chrono|compte a rebours|rappel|evenement
        rendez vous|rdv|reunion""",
    "playing": "musique|chanson|morceau|lecture",
    "before_order": """non|bon|finalement|stp|svp|merci d|merci de|est ce que
        (?:peux|pourrais) tu|tu (?:peux|pourrais)|(?:pouvez|pourriez) vous|je (?:veux|voudrais)""",
    "after_order": "stp|svp|merci",
    "cancel": r"""
        (?:annule|supprime|efface|enleve|retire|arrete|stoppe|desactive|coupe|vire)[rz]?
        etein(?:s|dre)|eteignez|(?:mets|mettre|mettez)(?= (?:\w+ ){0,6}en pause )
        ne? (?:mets|lance|regle|ajoute|joue) (?:pas|plus)|pas besoin""",
    "it": "le|la|les|ca",
    "after_it": "stp",
    "new_clause": "quand|apres|avant|avec|dans",
    "something_new": r"""(?:re)?met(?:s|tre|tez)(?! en pause)|plutot|nouve\w+
        (?:(?:re)?lance|regle|programme|ajoute|cree|joue|decale|remplace|change)[rz]?
        (?:re)?fais|(?:reveille|rappelle) moi|autre|a la place""",
    "then": "et|puis",
    "known_thing": "le|la|l|mon|ma|celui|celle",
    "timer_unit": "minute|heure|seconde",
    "torch": "torche|lampe|lumiere",
    "after_torch": "de poche|torche",
    "turn_on": "(?:r?allume|active)[rz]?",
    "off": "",
    # Arithmetic
    "before_sum": "calculer?|combien (?:font|fait)",
    "equals": "egale?",
    "the_in_sum": "la|le",
    "money_in_sum": "dollars?|euros?",
    "percent": "pour ?cents?",
    "of_number": "de",
    "half_of": "moitie de",
    "square_root": "racine(?: carree)?(?! cubique)",
    "cube_root": "racine cubique",
    "factorial": "factorielle",
    "squared": "au carre",
    "cubed": "au cube",
    "to_the_power": "(?:a )?puissance|exposant",
    "times": "fois|multiplie par",
    "divided_by": "divise par|sur",
    "plus": "plus",
    "modulo": "modulo",
    "mean": "moyenne",
    "discount": "",
    "angle_degrees": "degres?",
    # Units
    "square_before": "",
    "square_after": "carre",
    "cubic_before": "",
    "cubic_after": "cube",
    "per": "par |a l'",
    "degree": "degre",
    "currency": "dollar|euro|yen|yuan|franc|bitcoin",
    # Places
    "here": "locale|ici|chez moi|maintenant|(?:position|lieu|ville) actuel(?:le)?|aujourd hui",
    "whose_place": "ma|mon",
    "present_place": "",
    "place": "ville|fuseau(?: horaire)?",
    "before_place": "a|au|aux|en|l|heure|de|du|d",
    "after_place": "",
    "the_place": "la|le|les|l",
    "city": "",
    "utc": "",
    # Requests for creative writing
    "song": "ballade|chansons?|berceuse",
    "text": """histoires?|contes?|recit|poemes?|poesie|quatrain|comptine|paroles|dissertation
        redaction|essai(?= sur)""",
    "doubtful_text": "nouvelle|vers|piece|roman|essai",
    "after_doubtful_text": "sur|de|d|en|ou",
    "write": "compose[rz]?|invente?[rz]?|ecri(?:s|t|re|vez)|redige[rz]?|imagine[rz]?|chante[rz]?",
    "make": "cree[rz]?|genere[rz]?|fais|fait|faire|faites",
    "ask_for": "raconte[rz]?|donne[rz]?|dis|veux|voudrais|aimerais|faut|besoin d|lis",
    "for_whom": "moi|nous|lui|leur",
    "indefinite": "un|une|des|deux|trois|quelques",
    "definite": "le|la|les|l|mon|ma|mes",
    "before_text": "stp|svp|salut|bonjour|petite?|courte?|jolie?",
    "after_text": "sur|pour|stp|svp",
    "about": "sur",
    "not_a_modifier": """de|d|du|sur|pour|vers|avec|que|ce|cet|cette|le|la|les|l|une?|evenement
        cours""",
    "not_a_text": "",
    "about_writing": "comment|pourquoi|qui|quand",
    "other_thing": """minuteur|minuterie|alarme|reveil|rappel|courriel|texto|lien|agenda
        calendrier|meteo""",
    "other_verb": """rappelle|copie[rz]?|cherche|recherche|retiens|souviens|envoie|envoye[rz]
        joue[rz]?|ecouter|ouvre|reveille|mets|lance|ajoute|enregistre|allume|calcule|convertis""",
    "other_question": "quelle heure|quel temps",
    "also": "et|puis|ensuite|aussi",
    "after_also": "le|la|l",
    "by_means_of": "et|par|dans",
    "before_thing": "une?|mon",
    # Problems that take some thought
    "quantity": """deux|trois|quatre|cinq|sept|huit|neuf|dix|onze|douze|quinze|vingt|trente
        quarante|cinquante|cent|mille|moitie""",
    "step_by_step": r"etape par etape|pas a pas|\bdemontre|\bprouve",
    # Common words that the other languages do not have
    "telltale": """le|la|les|un|une|des|du|de|est|sont|etait|quel|quelle|quels|quelles|qui|que
        qu|quoi|quand|ou|pourquoi|combien|je|j|tu|il|elle|nous|vous|mon|ma|mes|moi|toi|et|avec
        dans|sur|au|aux|ce|cette|pas|peux|fait|fais|mets|dis|donne|demain|aujourd|soir|matin
        meteo|heure|heures|bonjour|salut|merci|oui|cherche|en|l|fois|pour|calcule|convertis
        reveille|minuteur""",
}

_BELOW_SEVENTEEN = """zero un|une deux trois quatre cinq six sept huit neuf dix onze douze treize
    quatorze quinze seize"""
_MONTHS = """janvier|janv fevrier|fevr|fev mars avril|avr mai juin juillet|juil aout septembre
    octobre novembre decembre"""
_TABLES: dict[str, dict[Any, str]] = {
    "number": numbered(0, _BELOW_SEVENTEEN)
    | {17: "dix sept", 18: "dix huit", 19: "dix neuf"}
    | numbered(20, "vingt|vingts trente quarante cinquante soixante septante", 10)
    | {80: "quatre vingt|quatre vingts|huitante|octante", 90: "nonante"},
    "scale": {
        10**9: "milliard|milliards",
        10**6: "million|millions",
        1000: "mille",
        100: "cent|cents",
    },
    "ordinal": {1: "premier"},
    "weekday": numbered(0, "lundi mardi mercredi jeudi vendredi samedi dimanche"),
    "weekday_short": numbered(0, "lun mar mer jeu ven sam dim"),
    "month": numbered(1, _MONTHS),
    "seconds": {
        1: "seconde|secondes",
        60: "mn|mns|minute|minutes",
        3600: "heure|heures",
        86400: "j|jour|jours|journee|journees",
        604800: "semaine|semaines",
    },
    "period": {"day": "jour", "week": "semaine", "month": "mois", "year": "an"},
    "month_or_number": {"sep": "sept"},
    "part": {
        "morning": "matin|matinee|mat",
        "afternoon": "apres[ -]midi|aprem",
        "evening": "soir|soiree",
        "night": "nuit",
    },
    "shorthand": {},
    "nearby_day": {
        -2: "avant[ -]hier",
        -1: "hier",
        0: "aujourd'? ?hui|maintenant|ce jour",
        1: "demain",
        2: "apres[ -]demain",
    },
    "feast": {
        (12, 24): "reveillon de noel",
        (12, 25): "noel",
        (12, 31): "saint[ -]sylvestre",
        (1, 1): "jour de l'an|nouvel an",
    },
    "which_weekday": {
        "this": "ce",
        "last": "dernier|passe",
        "next": "prochain",
        "week_later": "en 8",
    },
    "day_group": {
        "mon-fri": "(?:en|la) semaine|jours? (?:de (?:la )?semaine|ouvres?|ouvrables?)",
        "sat-sun": "week[ -]?ends?",
    },
    "zone": {
        "America/Los_Angeles": "cote ouest",
        "America/New_York": "cote est",
        "Europe/Paris": "europe centrale|francaise",
    },
}

LEXICON = Lexicon(
    _WORDS,
    _TABLES,
    weekday_labels="lun. mar. mer. jeu. ven. sam. dim.",
    month_labels="janv. févr. mars avr. mai juin juil. août sept. oct. nov. déc.",
    decimal_mark=",",
    day_first=True,
    plural_from_two=True,
    clock="{hour:02}h{minute:02}",
    letters="éèêàçùôîû",
)
