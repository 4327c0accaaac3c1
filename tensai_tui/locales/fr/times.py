"""The words of a schedule. `en/times.py` explains the entries."""

from typing import Any

WORDS = {
    "schedule_filler": """pour|a|sur|de|du|le|la|les|des|au|vers|(?:d')?ici|au plus (?:tard|tot)
        pile|seulement|uniquement|(?:a partir de |des )?maintenant|heure locale|dernier delai
        avec 1 (?:alarme|notification)""",
    "recurring": "recurrente?s?|repetee?s?|repetiti(?:f|ve)s?|regulieres?|qui se repete(?:nt)?",
    "and_also": "et(?: puis| aussi| 1 autre)?|puis|&",
    "i_mean": "je veux dire|je voulais dire|non|pardon|(?:ou )?plutot|enfin|euh|en fait|oups",
    "not_that": "(?:et )?(?:non )?pas|<instead_of>",
    "instead_of": "(?:au lieu|a la place) d[eu]|plutot que",
    "military": "heures",
    "starting": "a (?:partir|compter) d[eu]|des|en commencant",
    "onwards": "",
    "ending": "jusqu'(?:au?|en)|jusque",
    "for_length": "pendant|durant|pour|sur",
    "the_next": "les",
    "in_a_row": "de suite|d'affilee",
    "so_many_times": "fois",
    "leaving_out": "sauf|excepte|hormis|a part|(?:mais )?pas|hors",
    "whole_run": "toute?",
    "in_month": "en|au mois d[e']|courant",
    "one_of": "1",
    "of_two": "sur 2",
    "before_zone": "",
    "after_zone": "",
    "zone_of": "(?:a l')?heure (?!est$|et$)(?:de la |de l'|de |du |des |d')?",
    "earlier": "avant|a l'avance|en avance|plus tot|auparavant",
    "later": "apres",
    "eve_of": "(?:la )?veille d[eu']|(?:le )?jour (?:d')?avant",
    "morrow_of": "(?:le )?lendemain d[eu']|(?:le )?jour (?:d')?apres",
    "of_run": "du mois d[e']|de|du|d'",
    "the_period": "le|la|l'",
    "after_next": "",
    "own_time": r"""(?:juste )?(?:apres|avant|pendant) (?:le |la |les |l')?(?:<own_moment>)
        au (?:reveil|coucher|dejeuner|diner)|a l'heure du (?:<own_moment>)|plus tard|tot|tard""",
    "own_moment": "ecole|travail|boulot|cours|classe|(?:petit[ -])?dejeuner|diner|repas|gouter",
    "this_time": "a (?:la meme heure|cette heure(?:-ci)?)",
    "first_thing": "a la premiere heure",
    "whose_day": "pour|de|du|d'|depuis|hier|avant|apres|mon|ma|mes|son|sa|ses|un|une|au|prochaine",
    "may_own_day": r"\b(?:pour|avant|est|sont|commence|a lieu)\b|^(?:le|la|les|mon|ma|mes)\b",
    "opens_time": r"""a|le|la|en|dans|vers|ce|cet|cette|chaque|tou(?:te)?s|jusqu|sauf|apres|avant
        aujourd|demain|fin|debut|du|d'ici|heure""",
    "after_time_in_task": "pour|au|a|et|avec|que|si|de|parce|chez",
    "before_time_noun": "en|au|pendant|durant|entre|fin|debut|courant|vers|cet|cette|ce|d'ici",
    "time_noun": "printemps|ete|automne|hiver|vacances|ferie|trimestre|ramadan|careme|aid",
    "possessive": "",
    "timer_word": "minuteurs?|minuteries?|chronos?|timers?|comptes? a rebours|decompte",
    "alarm_word": "alarmes?|reveils?",
    "steer_timer": r"""pause|(?:suspend|repren|reinitialis|redemarr|relanc|recommenc|continu)\w+
        (?:interromp|redui|raccourci|diminu|soustrai|enlev|retir|chang|modifi)\w+
        a zero|de moins""",
    "timer_later": r"""(?:demarr|lanc|commenc)\w+ (?:le|la|mon|ma) <timer_word> (?:dans|apres)[ ]
        <timer_word> .*\b(?:demarr|commenc)\w+ (?:dans|a) \w""",
    "each_date": "les",
    "own_place": "",
    "due_on": "pour|avant|prochaine",
    "ends_loose": r"^(?!.*\b(?:ou|comment|qui)\b).*[ ](?:est|sont|a|pour|et|de|du|le|la|prevue?)$",
    "copula": "est|c'est|sera",
    "one_event": """rendez[ -]vous|rdv|fete|anniversaire|mariage|examen|entretien|cadeau|concert
        vol|soiree|veterinaire|medecin|dentiste|nouveau|(?:un|le|mon) (?:dejeuner|diner)""",
    "habit_article": "le",
    "morning_task": "(?:me )?(?:lever|reveiller)|petit[ -]dejeuner",
    "evening_task": "diner|souper|soiree|concert|coucher",
    "no_label": """minuteurs?|minuteries?|alarmes?|reveils?|(?:regl|programm|activ|lanc)ee?|sonne
        jusqu|sonore|sonner|se|declenche|retentisse
        maintenant|qu|qui|elle|il|eh|euh|merci|svp|stp|temps|nouvel(?:le)?|moi|supplementaire""",
    "timer_until": "a|pour",
    "its_particle": "",
    "its_part": "",
    "short_day": "",
    "beside_event": "la veille|le lendemain",
}

TABLES: dict[str, dict[Any, str]] = {
    "same_words": {
        "mercredi": "me(?:cr|rc|rcer)edi|mercerdi",
        "vendredi": "v(?:andre|ender|ende|edre)di",
        "samedi": "sam(?:m?|me)di",
        "dimanche": "dim(?:en|a)che",
    },
    "edge": {
        "start": "(?:au |en )?debut|1th jour",
        "middle": "(?:au |en )?milieu|mi",
        "end": "(?:en )?fin|dernier(?: jour)?",
    },
    "named_interval": {
        (30, "minute"): "(?:toutes les|chaque) demie?[ -]heures?",
        (15, "minute"): "(?:tous les|chaque) quarts? d'heure",
        (1, "day"): "quotidien(?:ne(?:ment)?)?",
        (1, "week"): "hebdomadaire(?:ment)?",
        (2, "week"): "tous les 15 jours",
        (1, "month"): "mensuel(?:le(?:ment)?)?",
        (3, "month"): "trimestriel(?:le(?:ment)?)?|(?:tous les|chaque) trimestres?",
        (1, "year"): "annuel(?:le(?:ment)?)?",
    },
    "local_feast": {
        "mothers": "fete des meres",
        "fathers": "fete des peres",
        "other": "fete nationale|fete des grands?[ -]meres|rentree",
    },
}
