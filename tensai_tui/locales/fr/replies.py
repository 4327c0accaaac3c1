"""French words for judging a model's reply. `en_replies.py` explains the entries."""

from typing import Any

WORDS = {
    "wants_text": r"""tradui\w+|traduction|comment (?:dit-on|on dit|dire)|citations?|cite
        reformule\w*
        reecri\w+|corrige\w*|repete apres|fais semblant|joue le role|imagine|exemples? de
        blague|en (?:anglais|francais|espagnol|allemand|italien)|paroles|une phrase""",
    "wants_draft": "ecri(?:s|re|vez)|redige[rz]?|compose[rz]?|que (?:dire|repondre)",
    "wants_advice": r"""comment (?:faire|on|je|puis-je|fonctionne|marche|\w+(?:er|ir|re))|pourquoi
        explique\w*|que faire|que (?:veut dire|signifie)|conseils?|astuces?|difference entre""",
    "wants_opinion": """dois-je|devrais|faut-il|bon(?:ne)? (?:moment|heure|idee)|trop (?:tard|tot)
        penses|pensez|meilleure?|mieux|assez|recommande|conseille|compare""",
    "why": "pourquoi",
    "asks_back": "as-tu|avez-vous|tu as (?:bien|mis|regle)|t'as|ca a (?:marche|fonctionne)",
    "question_start": """quel(?:le)?s?|qui|que|qu'|quoi|pourquoi|comment|combien|quand|est-ce
        ou(?! (?:bien|alors|pas|plutot|sinon)\\b)|c'est quoi|dis-moi|explique|dois-je|faut-il""",
    "fresh": """aujourd'hui|ce soir|hier|maintenant|dernieres?|actuel(?:le)?|actualites?|actus?
        infos
        bourse|cherche|recherche""",
    "requesting": r"veux|voudrais|besoin|peux-tu|\w+-(?:il|elle)s?|quel(?:le)?|quand|stp|svp",
    "situated": """mon|ma|mes|notre|je|j|cette|cet|(?<!-)ce|ca|ici|pres|proximite|loca(?:le?s?|ux)
        maintenant|actuel(?:le)?""",
    "these_days": """aujourd'hui|ce soir|demain|hier|en ce moment|actuellement|a venir
        ce week-?end|cette (?:semaine|annee|nuit)|ce mois|cet ete|prochaine?s?|<weekday>""",
    "restating": """et|alors|donc|ca|cela|fait|donne|combien|quoi|c'est|convertis|le|moi|stp|svp""",
    "asks_mine": r"(?:quel(?:le)?s?|quand|ou|qui|combien|quoi)\b.{0,30}\b(?:mon|ma|mes)",
    "about_me": "mon|ma|mes|j'ai(?! besoin)|je suis|j'aime|j'adore",
    "into_money": "en|contre|et|ca fait combien (?:en|de|d')",
    "how_many": "combien",
    "is_worth": "vaut|valent|equivaut|taux",
    "refers_back": "oui|ouais|d'accord|vas-y|volontiers|ca|cela|ces|ce temps|cette|-les?|-la",
    "person": "je|j|tu|vous|votre|vos|ton|ta|tes",
    "lead_in": "le|la|les|l|un|une|d|accord|bien|sur|tres|oui|non|voila|parfait|alors|et",
    "opener": "c|cet|il|fait|aujourd|demain|actuellement",
    "harmless": """ne|n|peux|pouvez|pourrais|pense|crois|sais|comprends|suis|dois|devez|devriez
        veux|voulez|espere|recommande|conseille""",
    "thing": """alarme|reveil|minuteur|minuterie|rappel|courriel|appel|evenement|reunion|rendez
        agenda|calendrier|liste|torche|lampe|lumiere|chauffage|luminosite|musique|chanson|commande
        colis|livraison|vol|billet|paiement|virement|facture|solde|compte|carte|batterie|porte
        application|memoire|demande|brouillon|telephone""",
    "i_did": r"""j'ai|j'en ai|je (?:vous |te |lui |leur )?(?:l'|t'|les |vous |lui |leur )ai
        je viens d(?:e|'(?=\w))""",
    "i_will": "je(?: vais)?(?: (?:vous|te|le|la|les|lui))*|j'",
    "i_shall": r"je vais(?! (?:bien|tres|mal|a|au))|je(?: (?:le|la|les|vous|te))*(?= \w+rai\b)",
    "speaking": """(?:vous |te |t')?(?:expliquer|decrire?|dire?|montrer|aider|ecrire?)(?:ai)?
        (?:vous |te )?(?:rediger|resumer|donner|proposer|essayer)(?:ai)?|serai""",
    "meanwhile": "bien|deja|aussi|maintenant|desormais|actuellement|toujours|donc",
    "deed": """(?:envoy|reserv|command|programm|planifi|pay|annul|allum)e(?:e?s?|r)
        (?:verrouill|contact|appel)e(?:e?s?|r)|eteinte?s?|eteindre|prevenue?""",
    "mild_deed": """mise?s?|mettre|ouverte?s?|ouvrir|definie?s?|faite?|pris
        (?:regl|lanc|demarr|arret|ajout|enregistr|not|supprim|effac|retir|chang)e(?:e?s?|r)
        (?:ferm|verifi|copi|baiss|mont|augment|activ|desactiv|confirm|coup)e(?:e?s?|r)
        (?:modifi|cre|expedi|livr|effectu|memoris|oubli)e(?:e?s?|r)""",
    "doing": """rappellerai|(?:t')?(?:reveill|prevenir|previendr|enverr|avertir)(?:er|erai|ai|e)?
        (?:t')?envo(?:ie|yer)|le rappeler|rappeler (?:de|a|demain)|m'en souviendrai|allumer?
        etein(?:s|dre)|reserver?|commander?|annuler?""",
    "mild_doing": """mets|mettre|mettrai|ouvr(?:e|ir)
        (?:regl|lanc|ajout|enregistr|supprim|programm|verifi|appel)l?e(?:r|rai)?
        (?:baiss|mont|activ)e(?:r|rai)?""",
    "under_way": "envoi|lecture de|appel de|ouverture de|lancement d[eu]",
    "has_been": """(?:a|ont) (?:bien )?ete|(?:est|sont) (?:maintenant|desormais|bien)|sera|seront
        sonnera|arrivera""",
    "is": "est|sont|etait|s'eleve|sonne|arrive|tourne|contient|part",
    "complement": "a|pour|de|du|avec",
    "by_someone": "par (?!sms|e-?mail|mail)\\w+",
    "state": "en (?:cours|marche|route)|active?|prete?",
    "all_done": "c'est (?:fait|note|regle|parti|envoye)|fait|voila qui est fait",
    "your": "votre|vos|ton|ta|tes",
    "you_have": "vous (?:n')?avez|tu (?:n')?as|il (?:vous|te) reste",
    "never_done": r"""envoye(?:e?s?|r)|appelee?|reservee?|commandee?|payee?|prevenue?
        (?:evenement|reunion|rendez-vous)\b.*\b(?:ajoute|enregistre|cree|programme)e?
        (?:ajoute|enregistre|cree|programme)\b.*\b(?:evenement|reunion|rendez-vous|agenda)""",
    "sky": """ensoleille|nuageux|couvert|pleut|pleuvoir|pleuvra|pluie|neige|orages?|averses?
        fait (?:beau|chaud|froid)|fera (?:beau|chaud|froid)|degres|meteo""",
    "present": "aujourd'hui|ce soir|demain|en ce moment|actuel(?:le|lement)?|dehors",
    "changing": "heure|prix|taux|cours",
    "supposing": """si|s'ils?|quand|lorsque|une fois|apres|des que|assurez|assure|verifiez|dit|dire
        signifie|exemple|comme|ecrit""",
    "hedge": "generalement|en general|souvent|depend|peut|peuvent|pourrait|devrait|par exemple",
    "i_cannot": "je ne (?:peux|sais)|je n'ai pas|vous pouvez|tu peux",
    "denial": "pas|jamais|rien|aucune?|impossible",
    "salutation": "chere?s?|bonjour|salut|coucou|objet|madame|monsieur",
    "single_fact": r"""j'habite|je vis|je travaille|je m'appelle|je suis nee?|je pese
        j'ai(?= \d+ ans)
        (?:mon|ma|mes) [\w' ]{1,40}? (?:est|sont|c'est|s'appelle|habite)""",
    "opposite": "ne|n|pas|plus|jamais|deteste",
    "liking": "aime|adore|maintenant",
}

TABLES: dict[str, dict[Any, str]] = {
    "implied_number": {0: "coupe|couper|muet|silencieux", 50: "moitie|moyen", 100: "fond"},
    "currency_name": {"gbp": "livres?", "other": "yens|roupies?|dirhams?"},
    "out_of_reach": {
        "home": """lumiere|lampe|chauffage|clim|radiateur|tele|four|porte|volet|prise|aspirateur
            cafe|salon|chambre|cuisine""",
        "inbox": "courriel|e?-?mail|messagerie|repondeur|messages? voca(?:l|ux)",
        "messages": "sms|texto|message|notification|appels manque",
        "money": "banque|solde|compte|carte|facture|virement|vire|paie|impot|argent|assurance",
        "booking": "reserver?|commander?|billet|vol|colis|livraison",
        "nearby": "trafic|circulation|bouchon|pres d'ici|proche",
        "calendar": "agenda|calendrier|evenement|reunion|rendez-vous|rdv",
        "phone": "fond d'ecran|sonnerie|ecran|reglage",
    },
}
