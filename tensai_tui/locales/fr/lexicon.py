"""French. `en/lexicon.py` explains the entries."""

from typing import Any

from tensai_tui.locales.fr import documents, messaging, pictures, replies, things, times
from tensai_tui.locales.shape import Lexicon, gathered, numbered

_WORDS = {
    # Numbers
    "and": "et|pis",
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
    "before_duration": "pendant |dans |pour |environ |sur |a |en |1 duree |de |d'",
    "after_duration": "a partir de maintenant",
    "of": "",
    "of_unit": "d'|de[ ]",
    "bare_unit": "minute",
    # Times of day
    "before_clock": "a|pour|vers|des|sur",
    "roughly": "environ",
    "half_past": "",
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
    "in_part": "en debut d(?:e |')|du |de la |dans la |le |la |au |en |(?:de |dans )?l'",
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
    "doubtful_month": "jan|fev|avr|sep|oct|nov",
    "in": "dans",
    "from_today": "",
    "after_day": "apres",
    "prior_to_day": "avant",
    "of_month": "(?:du mois )?(?:de|d')|du",
    "in_year": "en|de",
    "year": "(?:l')?annee|l'an",
    "since": "depuis",
    "until": "jusqu'(?:au?|en) |avant |d'ici(?: a)?[ ]",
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
    "before_delay": r"dans|ds|d'ici|au bout de|apres(?= 1 (?:heure$|demi)| \d+ ?(?:min|sec))",
    "after_delay": "",
    "all_day": "toute la journee",
    # Repeats
    "every": "chaque|tous les|toutes les semaines|les?",
    "every_day": "(?:tous les jours|chaque jour)(?! ouvr)",
    "plural_day": "dis|ches",
    "repeat_filler": "et|du|de|pour|pendant",
    "repeat_to": "au|a",
    "except": "sauf",
    "doubtful_repeat": "tous les jours de la semaine",
    "doubtful_repeat_choices": "tous les jours|du lundi au vendredi",
    # Reminders
    "each": "chaque|tou(?:te)?s les|1 fois par|une fois par",
    "every_other": "",
    "of_interval": "de",
    "before_hour": "a|vers",
    "not_before_schedule": "pour|de|du|hier|pendant",
    "every_reminder": "tou[st]|tous (?:mes|les) rappels",
    "repeat_hint": r"<each> (?:\w+ )?(?:<weekday>|<interval>|<minutes>|<part>)s?|fois par|sur deux",
    "undo_order": "(?:(?:non|oups) )*(?:defais|reviens en arriere|annule la derniere)",
    "someone_elses": r"(?:^|[ '’])[a-zé]\w+ (?:de |d['’])\w",
    "both": "(?:les|mes) deux",
    "shift_later": "plus tard|de plus|en plus",
    "shift_earlier": "plus tot|de moins|en moins",
    "shift_by": "de |d'",
    "before_new_value": "pour|en|[àa](?= [^\\d])",
    "around_reminder": "rappels?|celui",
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
    "torch": "torche|lampe|lumiere|flash",
    "other_device": """lumieres|la lumiere|eclairage|lampes|lampadaire|plafonnier|ampoules?|prises?
        tele|thermostat|chauffage|radiateur|ventilateur|enceintes?|ordinateur|voiture|cuisine
        chambre|salon|salle|couloir|jardin|maison""",
    "own_device": "torche|flash|lampe de poche|telephone|portable|tel",
    "after_torch": "de poche|torche",
    "turn_on": "(?:r?allume|active)[rz]?",
    "off": "",
    # Arithmetic
    "before_sum": "calculer?|combien (?:font|fait)",
    "asks_in_sum": "quel (?:%|<percent>)",
    "equals": "egale?",
    "the_in_sum": "la|les?",
    "money_in_sum": "dollars?|euros?",
    "percent": "pour ?cent(?:s|age)?",
    "of_number": "de",
    "half_of": "moitie de",
    "square_root": "racine(?: carree)?(?! cubique)",
    "cube_root": "racine cubique",
    "factorial": "factorielle",
    "squared": "au carre",
    "cubed": "au cube",
    "to_the_power": "(?:a )?puissance|exposant",
    "to_the": "",
    "power": "",
    "not_a_sum": """24/24|7/7|24 sur 24|7 sur 7|100 sur 100|[0-5] sur 5|(?:\\d|10) sur 10
        (?:1?\\d(?:,5)?|20) sur 20|cinq sur cinq|dix sur dix|[a-z-]+ sur vingt""",
    "times": "fois|multiplie par",
    "divided_by": "divise par|sur",
    "plus": "plus",
    "modulo": "modulo",
    "mean": "moyenne",
    "angle_degrees": "degres?",
    # Units
    "square_before": "",
    "square_after": "carre",
    "cubic_before": "",
    "cubic_after": "cube",
    "per": "par |a l'",
    "degree": "degre",
    # A rate and a quantity. Any word that is not listed here keeps code from working it out.
    "rate_per": "par|le|la|du|au|aux|a l'|de l'|l'",
    "head_count": "personnes?|invites?|convives?|tetes?",
    "one_portion": "(?:une|1|la|sa|ma) (?:dose|prise)",
    "asks_amount": "combien d[e']|combien|quelle est|quel est|quelle",
    "asks_time": "combien de temps",
    "asks_length": "quelle distance",
    "asks_money": "coutent|coute|couter|prix|payer|paie",
    "of_goods": "de|d'",
    "before_rate": "pese|consomme",
    "before_price": "coutent|coute|est|sont",
    "around_rate": """
        a|pour|en|sur|pendant|si|et|donc|avec|le|la|les|l'|un|une|de|d'|mon|ma|notre|je|j'|on
        nous|il|elle|ca|c'|est|sommes|fait|font|faire|faut|dois|va|prend|met|mets|donner|roule
        parcourir|prevoir|acheter|trajet|total|au total|raison|dose|enfant|bebe|qui|t
    """,
    "changes_sum": """
        moitie|demie?|double|fois|plus|moins|reste|monnaie|chacun|chaque|pas|tva|retour|maximum
        autre|trop|dangereu\\w+|pourquoi|quand
    """,
    # Money
    "money": "",
    "money_of": "(?:monnaie|devise) (?:du|de la|des?|d)",
    # Places
    "here": "locale|ici|chez moi|maintenant|(?:position|lieu|ville) actuel(?:le)?|aujourd hui",
    "whose_place": "ma|mon",
    "present_place": "",
    "place": "position|ville|fuseau(?: horaire)?",
    "before_place": "a|au|aux|en|l|heure|de|du|d",
    "after_place": "",
    "the_place": "la|le|les|l",
    "city": "",
    "short_place": "",
    "doubtful_place": "la|et",
    "compass_point": "nord|sud|ouest",
    "utc": "",
    # Requests for creative writing
    "song": "rap|ballade|chansons?|berceuse",
    "text": """fables?|haikus?|sonnets?|ode|dialogue|monologue
        histoires?|contes?|recit|poemes?|poesie|quatrain|comptine|paroles|dissertation
        redaction|essai(?= sur)""",
    "doubtful_text": "nouvelle|vers|piece|roman|essai",
    "after_doubtful_text": "sur|de|d|en|ou",
    "write": "compose[rz]?|invente?[rz]?|ecri(?:s|t|re|vez)|redige[rz]?|imagine[rz]?|chante[rz]?",
    "make": "cree[rz]?|genere[rz]?|fais|fait|faire|faites",
    "ask_for": "raconte[rz]?|donne[rz]?|dis|veux|voudrais|aimerais|faut|besoin d|lis",
    "could_you": "(?:peux|pourrais) tu|tu (?:peux|pourrais)|(?:pouvez|pourriez) vous|est ce que",
    "not_composing": r"""j|je|il|elle|on|c|mon|ma|quel(?:le)?|ou|est|trouve\w*|cherche\w*|montre\w*
        telecharge\w*|mettre|oublie\w*|supprime\w*|annule\w*|partage\w*|note\w*|achete\w*""",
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
    # Lists
    "list_word": "(?:check ?)?liste?s?",
    "before_list_name": "m(?:a|on|es)|notre|nos|l[ae']|les|liste|d[eu']|des|pour",
    "list_of_titles": "livres?|lectures?|lire|voir|jeux",
    "some": "(?:du|des|de la) |de l['’]",
    "one_item": "& (?:demie?|quart)|sel & vinaigre|noir & blanc",
    "item_determiner": "un|une|le|la|l|les|du|de|d|des|mon|ma|mes",
    "amount": "kilo|gramme|douzaine|paquet|sachet|boite|bouteille|pot|brique|tranche",
    "pointing_word": "lui",
    "takes_several": "avec|pour|entre|chez",
    "task_verb": """
        acheter|aller|amener|annuler|appeler|apporter|arroser|changer|chercher|commander|confirmer
        contacter|declarer|demander|deposer|descendre|ecrire|emmener|envoyer|etendre|faire|finir
        imprimer|installer|inviter|laver|lire|mettre|nettoyer|nourrir|organiser|passer|payer|penser
        plier|poster|prendre|preparer|prevenir|promener|racheter|ramener|ranger|rappeler|recuperer
        regler|relancer|relire|remplacer|remplir|rendre|renouveler|reparer|repasser|repondre
        reserver|resilier|reviser|signer|sortir|telephoner|terminer|tondre|trier|trouver|vendre
        verifier|vider|voir
    """,
    "grocery": """
        ampoule|coca|fruit|pile|pq|poubelle|mouchoir|mayonnaise|ketchup|orange|steak|biscuit
        ail|avocat|baguette|banane|beurre|biere|boeuf|cafe|carotte|cereale|champignon|chocolat
        citron|compote|concombre|confiture|cornichon|couche|courgette|creme|dentifrice|eau|epinard
        eponge|farine|fraise|fromage|gruyere|haricot|huile|jambon|jus|lait|lardon|legume|lentille
        lessive|miel|moutarde|oeuf|oignon|pain|patate|pates|poire|poireau|poisson|poivre|poivron
        pomme|poulet|riz|salade|saucisse|saumon|savon|sel|shampoing|sopalin|soupe|sucre|thon|tomate
        viande|vin|vinaigre|yaourt|nutella|orangina|perrier|pastis|nesquik|kiri|babybel
    """,
    # Problems that take some thought
    "quantity": """deux|trois|quatre|cinq|sept|huit|neuf|dix|onze|douze|quinze|vingt|trente
        quarante|cinquante|cent|mille|moitie""",
    "step_by_step": r"etape par etape|pas a pas|\bdemontre|\bprouve",
    # Common words that tell the language
    "telltale": """le|la|les|un|une|des|du|de|est|sont|etait|quel|quelle|quels|quelles|qui|que
        qu|quoi|quand|ou|pourquoi|combien|je|j|tu|il|elle|nous|vous|mon|ma|mes|moi|toi|et|avec
        dans|sur|au|aux|ce|cette|pas|peux|fait|fais|mets|dis|donne|demain|aujourd|soir|matin
        meteo|heure|heures|bonjour|salut|merci|oui|cherche|en|l|fois|pour|calcule|convertis
        reveille|minuteur|es|appel|rappel|peu""",
    # Arguments of tools
    "yes": "o|oui",
    "one_thing": "une?",
    "once": "une (?:seule )?fois|aucun",
    "not_a_label": "moins|et|ou|avant|apres|chaque|toutes|demie?|quart|quelques|pas|demain",
    "a_timer": "minuteurs?|minuterie|chrono|au",
    "around_alarm": "le|la|les|l|mon|ma|mes|alarmes?|reveils?|de|du|d",
    "around_level": "a|au|de|d|sur|niveau",
    "to_level": "a|au",
    "level_step": "crans?",
    "out_of": "sur",
    "around_page": "mode|page|le|la|les|l|mon|ma|mes|du|de|des|d|parametres|reglages",
    "whole_day": "",
    "lasting": "pendant",
    "at_time": "a",
    "around_here": "position|ici|ma|votre|actuelle|localisation|dehors|chez|moi",
    "around_contact": "a|au|ma|mon|mes|de|d|du|le|la|les|l",
    "naming_word": "mon|ma|notre|le|la|l|de|est|c|appelle|nom|prenom",
    "number_label": """mobile|portable|gsm|natel|cellulaire|fixe|maison|domicile|travail
        boulot|bureau|pro|perso""",
    "before_message": "que |qu['’]",
    "not_a_name": """je|j|tu|on|il|elle|nous|c|moi|salut|bonjour|coucou|oui|non|merci|pardon|bon
        bonne|joyeux|bisous|desole|annule|et""",
    "any_event": "rendez|vous|rdv|reunions?|evenements?|chez",
    "upcoming": "a venir|bientot",
    "later_than": "apres(?! midi)",
    "sooner_than": "avant",
    "before_span": "en|dans|pendant|les|d|(?:au )?mois",
    "whole_year": "cette annee",
    "coming": "prochaine?s",
    "around_app": "app|application|appli|l|le|la|les|mon|ma|mes",
    "please": "stp|svp",
    "any_music": "musique|chanson|chansons",
    "before_music": "de|la|ma|une|des|un|peu|mets|joue|lance|balance",
    "on_player": "sur|dans|avec",
    "common_verb": "aime|adore|habite|travaille|appelle|prefere",
    # Text as it was typed
    "empty_word": """le|la|les|l|un|une|des|du|de|j|je|moi|mon|ma|mes|tu|ton|ta|tes|vous|votre
        nous|notre|on|il|elle|sa|ses|utilisateur|est|suis|sont|ai|avons|avait|que|qu|qui|quoi|ce
        cet|cette|c|ou|et|à|au|aux|en|dans|sur|pour|avec|dit|parle|parlé|fait|oublie|oublier
        souvenir|mémoire|propos|sujet|discussion""",
    "for_label": "pour",
    "subject": "objet",
    "into_unit": "en|vers",
    "in_place": "à",
    "place_time": "",
    "from_place": "de",
    "to_place": "à|en|vers",
    "present_time": "",
    "day_after_time": "demain",
    "before_forecast_day": "ce|cette|l[ae]",
    "forecast_day": "aujourd.hui|soir|(?:apr[eè]s.)?demain|semaine",
    "after_forecast_day": "prochaine?|matin|soir",
    "before_event_day": "le|à|de|ce|cet|dans|chaque|tous les",
    "event_day": "aujourd|(?:après-)?demain|soir",
    "month_before_day": "",
    # Routing
    "negation": r"pas|inutile|ne?(?=[ '].*\b(?:pas|rien)\b)",
    "do_not_forget": "(?:n'|ne )?(?:oubliez? pas|me laisse pas oublier|(?:\\w+ )?pas oublier)",
    "condition": "si|s'ils?(?! (?:te|vous) plait)|a moins|des que|au cas ou|jamais|[mt]'appeler",
    "qualifying": "sauf|jusqu'?a|sans|chaque|tous les jours|deux fois",
    "mere_politeness": "si (?:tu (?:peux|veux|pouvais)|vous pouvez|possible)",
    "to_search": r"(?:re)?cherch\w+|trouve\w*|google|wiki\w*|web|internet|(?:dis|donne|montre)-moi",
    "i_must": "je dois|il faut que j\\w?",
    "other_day": "ce soir|week-?ends?|(?:semaine|mois|annee) (?:prochaine?|derniere?)",
    "dangling": "le|la|les|un|une|mon|ma|mes|de|du|des|pour|chaque|ce|cette|et|a|au",
    "pointer": """moi|ca|cela|ceci|le|la|les|lui|leur|eux|elle|celui-(?:ci|la)|celle-(?:ci|la)
        la-bas|(?:cet|un) (?:article|objet|element)|ce qui suit
        (?:tous )?(?:les|ces) ingredients""",
}

_BELOW_SEVENTEEN = """zero un|une deux trois quatre cinq six sept huit neuf dix onze douze treize
    quatorze quinze seize"""
_MONTHS = """janvier|janv|jan fevrier|fevr|fev mars avril|avr mai juin juillet|juil aout
    septembre|sep octobre|oct novembre|nov decembre|dec"""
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
    "ordinal": numbered(1, "premier deuxieme troisieme quatrieme cinquieme"),
    "fraction": {3: "tiers", 4: "quart|quarts", 5: "cinquiemes", 10: "dixieme|dixiemes"},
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
    "interval": {
        "hour": "heure",
        "day": "jour",
        "week": "semaine",
        "month": "mois",
        "year": "an|annee",
    },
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
        (1, 1): "jour de l'an|nouvel an|nouvelle annee",
        (2, 2): "chandeleur",
        (2, 14): "(?:st|saint)[ -]valentin",
        (5, 1): "fete du travail",
        (6, 21): "fete de la musique",
        (8, 15): "(?:l')?assomption",
        (11, 1): "toussaint",
        (11, 11): "(?:l')?armistice",
        -47: "mardi gras",
        -46: "mercredi des cendres",
        -7: "(?:dimanche des )?rameaux",
        -2: "vendredi saint",
        0: "(?:dimanche de )?paques",
        1: "lundi de paques",
        39: "(?:jeudi de )?(?:l')?ascension",
        49: "pentecote",
        50: "lundi de (?:la )?pentecote",
    },
    "which_weekday": {
        "this": "ce",
        "last": "dernier|passe",
        "next": "prochain",
        "week_later": "en 8",
        "fortnight_later": "en 15",
    },
    "operation": {
        "...": "additionne[rz]? X et Y|ajoute[rz]? X et Y|somme de X et(?: de)? Y|total de X et Y",
        "mean(...)": "moyenne de X et(?: de)? Y|moyenne entre X et Y",
        "X + Y": "augmente[rz]? X de Y|X augmente de Y",
        "Y + X": "ajoute[rz]? X a Y",
        "X - Y": "diminue[rz]? X de Y|X avec Y ?de reduction|X avec Y ?de remise",
        "Y - X": """soustrai[st] X de Y|soustrai[st] X a Y|soustraire X de Y|retire[rz]? X de Y
            retire[rz]? X a Y|enleve[rz]? X a Y|enleve[rz]? X de Y|X ote de Y
            X ?de reduction sur Y|X ?de remise sur Y|(?:1 )?remise de X ?sur Y
            (?:1 )?reduction de X ?sur Y""",
        "abs(X - Y)": "difference entre X et Y",
        "X * Y": "multiplie[rz]? X par Y|produit de X et(?: de)? Y|produit de X par Y",
        "X mod Y": "reste de X divise par Y|reste de division de X par Y",
        "X / Y": "divise[rz]? X par Y|partage[rz]? X en Y|partage[rz]? X entre Y(?: personnes)?",
        "X of Y": "X ?de pourboire sur Y|(?:1 )?pourboire de X ?sur Y",
        "X / Y * 100": "X sur Y en %|quel % de Y represente X|quel % represente X sur Y",
        "2 * X": "double de X",
        "3 * X": "triple de X",
    },
    "choice": {
        "walk": "a pieds?|marche|en marchant",
        "bike": "(?:a |en )?(?:velo|bicyclette)",
        "drive": "(?:en )?(?:voiture|auto)",
        "transit": "(?:en )?(?:bus|metro|tram|train|transports?(?: en commun)?)",
    },
    "usual_list": {
        "shopping": """shopping|courses?|commissions|achats|d?epicerie|acheter
            (?:choses |trucs )?a acheter""",
        "to-do": "to ?do|taches?(?: a faire)?|(?:(?:choses?|trucs) )?a faire|faire",
        "notes": "notes?|bloc notes?|pense bete",
    },
    "no_item": {"all": "tout|toutes|listes", "none": "rien", "last": "(?:le )?dernier"},
    "weather_topic": {
        "rain": r"pluie|pleu[tv]\w*|parapluie|imper(?:meable)?|averses?",
        "snow": r"neig\w+",
        "wind": "vent",
        "humidity": "humid(?:e|ite)",
        "uv": "uv",
        "daylight": "(?:lever?|coucher?) (?:le|du|de) soleil|soleil se",
        "any": "meteo|temps|temperatures?|chaud|froid|beau|degres",
    },
    "day_group": {
        (0, 4): "(?:en|la) semaine|jours? (?:de (?:la )?semaines?|ouvres?|ouvrables?)",
        (5, 6): "week[ -]?ends?",
    },
    "zone": {
        "America/Los_Angeles": "cote ouest|pacifique",
        "America/New_York": "cote est",
        "Europe/Paris": "europe centrale|francaise",
    },
    "relative": {
        "mother": "maman|mere",
        "father": "papa|pere",
        "grandmother": "mamie|mamy",
        "grandfather": "papi|papy",
    },
    "which_alarm": {"all": "tous|toutes", "next": "prochaine?|suivante?|cette|ce"},
    "level": {
        "up": "plus(?: fort)?|monte[rz]?|augmente[rz]?",
        "down": "bas|faible|moins(?: fort)?|baisse[rz]?|diminue[rz]?",
        "mute": "muet|coupe[rz]?|sourdine|silencieux",
        "unmute": "remets|remettre|retablir",
        "max": "fond|maxi",
        "min": "mini",
        "half": "moitie|la moitie",
        "auto": "automatique|adaptative",
    },
    "stream": {
        "music": "volume|medias?|video|multimedia|musique|son",
        "ring": "sonneries?",
        "alarm": "alarmes?|reveils?",
        "notification": "notifications?",
        "call": "appels?",
    },
    "settings_page": {
        "airplane": "avion",
        "do not disturb": "ne pas deranger",
        "mobile data": "donnees (?:mobiles|cellulaires)",
        "hotspot": "partage connexion|point acces",
        "location": "(?:geo)?localisation",
        "battery saver": "economi(?:seur|e) (?:batterie|energie)",
        "dark theme": "(?:theme )?sombre",
        "rotation": "rotation (?:auto|automatique|ecran)",
        "battery": "batterie",
        "display": "affichage|ecran|luminosite",
        "sound": "sons?",
        "date": "date(?: et heure)?|heure",
        "storage": "stockage",
    },
    "app_kind": {
        "browser": "navigateur",
        "calculator": "calculatrice|calculette",
        "calendar": "agenda|calendrier",
        "camera": "appareil photo",
        "clock": "horloge|reveil|alarme|alarmes",
        "contacts": "repertoire",
        "files": "fichiers",
        "gallery": "galerie",
        "mail": "courriel|boite mail",
        "map": "carte|cartes|plans",
        "messages": "textos|messagerie",
        "music": "musique",
        "phone": "telephone",
        "settings": "parametres|reglages",
        "weather": "meteo",
        "notes": "bloc notes",
    },
}

LEXICON = Lexicon(
    *gathered(_WORDS, _TABLES, times, replies, documents, messaging, pictures, things),
    weekday_labels="lun. mar. mer. jeu. ven. sam. dim.",
    # In full, since a sentence that ends in "déc." would get two full stops.
    month_labels="""janvier février mars avril mai juin juillet août septembre octobre novembre
        décembre""",
    decimal_mark=",",
    day_first=True,
    plural_from_two=True,
    clock="{hour:02}h{minute:02}",
    ocr_data="fra",
    letters="[éèêàçùôîû]",
    name="Français",
    english_name="French",
    summary_order="Résume le texte ci-dessus en deux phrases, en français.",
    answer_aside="(Réponds en français.)",
    answer_request="Réponds-moi en français, s'il te plaît.",
    endings="es?|[dnrtx]|ts|rs|ns|is|il|u|i|ez",
    country="FR",
)
