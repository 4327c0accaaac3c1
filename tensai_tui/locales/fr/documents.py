"""French words for searching a document. `en_documents.py` explains the entries."""

from typing import Any

WORDS = {
    "function_word": """le|la|les|un|une|des|du|de|je|me|moi|mon|ma|mes|tu|te|toi|ton|ta|tes|vous
        votre|vos|nous|notre|nos|il|ils|elle|elles|lui|leur|leurs|se|sa|ses|ce|cet|cette|ces|ca|cela
        ceci|est|suis|sont|etre|etait|sera|ai|avons|avez|ont|avait|avoir|que|qu|qui|quoi|quel|quelle
        quels|quelles|quand|comment|combien|pourquoi|ou|et|mais|donc|si|ne|pas|plus|au|aux|en|dans
        sur|pour|par|avec|dont|peut|peux|puis|pouvez|dois|doit|faut|faire|fait|tout|tous|tres|aussi
        alors|quelque|chose""",
    "asking_word": """merci|beaucoup|oui|accord|bonjour|salut|plait|stp|svp|dis|dit|dites|dire|veut
        veux|selon|parle|explique|expliquer|expliquez|signifie|passe|donne|donnez|montre|savoir
        encore|simplement|traduis|traduire|reformule|anglais|francais|fichier|joint|propos|sujet
        partie|lis|lire|agit|existe|super|parfait|bien|revoir""",
    "vague_word": """son|soit|ete|chaque|autre|autres|comme|deja|sans|choses|meme|sous|entre|avant
        apres|pendant|depuis|toujours|jamais|vraiment|exactement|mettre|devient|arrive|suite|lors
        chez|vers|peu|trop|moins|quelqu|possible|facon|laisser|prendre|aller|vais|va|vont|peuvent
        doivent|sais|seul|toute|toutes|lequel|laquelle""",
    "goes_on": "^(?:et|mais|alors|donc)|ca|cela|ce cas|celui|celle|ceux",
    "asks_figure": "quand|combien|quel(?:le)? (?:heure|jour|date|annee|age|prix|montant)",
    "asks_sum": """somme|en tout|moyenne|additionne[rz]?|calcule[rz]?|converti[rs]|estime[rz]?
        propose[rz]?""",
    "summary": "resume[rsz]?|synthese|synthetise[rz]?|grandes lignes|points (?:cles|principaux)",
    "no_summary": "pas|sans",
    "summary_length": r"court|bref|brievement|rapide|entier|fais|faites|pourrais|quelques \w+",
    "kind_of_document": "texte|livre|manuel|notice|rapport|contrat|bail|lettre|courriel|fichiers",
    "page_word": "page",
    "division": "chapitre|titre|partie|annexe",
    "inflection": "x|ee|ees|er|ez|ent|ons|ait|ais|aient|ant|ir|is|it|ie|re|ue|us|al|aux",
    "derivation": """era|erai|eras|erez|erons|eront|erait|ira|iront|issent|issez|issant|ement
        ements|age|ages|eur|eurs|euse|eux|ite|ites|if|ifs|ives|ables|ale|ales|elle|elles|el|els
        ants|ante|antes|u|ique|iques""",
}

TABLES: dict[str, dict[Any, str]] = {
    "irregular": {
        "pay": "paie|paient|paiement|paiements", "envoy": "envoie|envoient|envoi|enverra",
        "recev": "recu|recue|recus|recoit|recois", "prend": "pris|prise|prenez|prennent",
        "mett": "mis|mise|met|mets", "ouvr": "ouvert|ouverte|ouverts", "oeil": "yeux",
        "nettoy": "nettoie|nettoient", "perd": "perte|pertes", "travail": "travaux",
    },
}  # fmt: skip
