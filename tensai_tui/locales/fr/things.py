"""French words for asking about one's own things. `en/things.py` explains the entries."""

from typing import Any

WORDS = {
    "seeking_word": """quel|quelle|quels|quelles|quand|comment|combien|me|m|s|t|se|y|a|ca|peux|dis
        donne|montre|trouve|retrouve|cherche|sais|rappelle|deja|mis|mise|range|rangee|laisse|laissee
        note|notes|ecrit|heure|jour|prochain|prochaine|dernier|derniere|etait|nos|mot|stp|lieu|part
        d|dois|chose|quelque""",
    "detail_word": """passe|mdp|code|numero|nom|prenom|adresse|anniversaire|taille|pointure|date
        telephone|mail|couleur|reference""",
    "seeking_start": "quel|quelle|quels|quelles|quand|ou|qui|comment|pourquoi|combien|est|qu",
    "own_day": "journee|programme|planning|agenda",
    "own_thing": "mon|ma|mes|notre",
    "at_home": "maison|la maison|chez moi",
    "the_thing": "le|la|l",
    "next_thing": "prochaine?",
    "no_meeting": "vol|train|bus|hotel|anniversaire|vacances|conges?|sport|poubelles?",
    "a_list": r"(?:ma|notre|la) <list_word>(?: (?:de |des |du |d'|pour )[\w' -]+| [\w-]+)?",
    "before_address": "(?:est )?au?|adresse est|adresse ?:|est",
    "whole_day_before": "(?:la )?veille(?: de| du)?",
    "that_document": "ca|cela|la|le|les|(?:la|cette|ce) (?:lettre|date|invitation|courrier)",
    "that_reply": "ca|cela|ceci|(?<=-)l[ea]|l[ea](?= (?:a|au|dans|par|sur)\\b)",
    "subject_line": "objet|sujet|titre",
    "written_clock": r"\d\d? ?h(?: ?\d\d)?\b|\d\d?:\d\d",
    "written_nth": "er",
    "before_written_month": "",
}

TABLES: dict[str, dict[Any, str]] = {
    "related": {
        "parking": "gare|garee|garer|stationne|voiture|parking|bagnole",
        "flight": "vol|avion|embarquement",
        "train": "train|tgv",
        "hotel": "hotel|auberge|logement",
        "wifi": "wifi|box|routeur",
        "secret": "passe|mdp|code|digicode|combinaison",
        "name": "nom|prenom|appelle",
        "home": "maison|habite|adresse|domicile|appartement",
        "work": "travail|travaille|boulot|bureau",
        "birth": "anniversaire|anniv|naissance|nee",
        "doctor": "medecin|docteur|dr|generaliste",
        "dentist": "dentiste|dentaire",
        "hair": "coiffeur|coiffeuse",
        "bike": "velo|bicyclette",
        "plate": "plaque|immatriculation",
        "phone": "telephone|portable|tel",
        "medicine": "medicament|cachet|comprime|traitement",
        "bins": "poubelle|ordures",
        "holiday": "vacances|conges",
        "favourite": "prefere|favori|favorite",
        "colour": "couleur",
        "glasses": "lunettes",
        "door": "porte|portail|entree|immeuble",
        "key": "cle|clef",
    },
}
