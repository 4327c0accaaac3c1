"""French words for jobs on a text, and for questions about tensai. `en/jobs.py` explains them."""

WORDS = {
    "opening": "(?:<greeting>,? )*(?:<can_you> )?(?:me )?(?:l[ea] )?",
    "greeting": "salut|ok|et|alors|maintenant|stp|tensai",
    "can_you": """(?:peux|pourrais|pouvez)[- ](?:tu|vous)|merci de
        (?:est-ce que )?tu (?:peux|pourrais)""",
    "closing": "(?:,? (?:s'il (?:te|vous) plait|stp|svp|merci|pour moi|plutot))*",
    "piece": """texte|message|e-?mail|mail|courriel|phrase|paragraphe|lettre|note|fichier|document
        brouillon|reponse|piece jointe|poeme|histoire""",
    "it": """<copied>|le|la|ca|ceci|cela|ce qui suit
        <which> (?:derniere? )?<piece>(?: suivante?| jointe?| ci-dess(?:ous|us))?""",
    "which": """ce|cet|cette|ces|le|la|les|mon|ma|mes|ton|ta""",
    "copied": """(?:ce|le <piece>) que (?:j'ai copie|je viens de copier)|le <piece> copie
        (?:le contenu du|ce qu'il y a dans le|le|mon) presse[- ]papiers?""",
    "described": r"<which> (?:\w+ ){0,2}(?:<piece>|page|liste|ligne|partie)s?\b.*|https?:.*",
    "into": "en |vers l[e'] ?",
    "source": "(?: (?:du |de l'|depuis l[e'] ?)<language>)?",
    "degree": "(?:(?:un peu|beaucoup|encore) )?",
    "manner": "(?:en|pour|comme|avec|sans|de|d'une|sur un|dans un|plus|moins|a) .{1,80}|<style>",
    "errand": "(?:et|puis) (?:envoie|copie|enregistre|ajoute|mets|rappelle|partage|lis)",
    "object": "(?:[- ]moi)?(?:[- ]<it>)?(?:[- ]moi)?",
    "translate": """tradui(?:s|t|re|sez)<object><source>(?: <into><target>)?
        (?:dis|mets|ecris)[- ]<it> en <target>|que veut dire <it> en <target>
        tradui(?:s|t|re|sez)(?:[- ]moi)?<source> <into><target>,? <text>
        tradui(?:s|t|re|sez)(?:[- ]moi)? (?:le mot )?<text><source> <into><target>
        comment (?:dit[- ]on|on dit|dire)(?: <it>| <text>)? en <target>""",
    "shorten": """raccourci(?:s|r|ssez)<object>(?: <how>)?
        (?:abrege|condense)[rz]?<object>(?: <how>)?
        (?:(?:rends|rendre|fais|faire)<object> |en )?<degree>plus (?:courte?|concise?|bref)""",
    "proofread": """corrige[rz]?<object>|reli(?:s|re|sez)<object>(?: et corrige<object>)
        (?:corrige|verifie)[rz]?(?:[- ]moi)? <faults>(?: (?:de|dans) <it>)?""",
    "rewrite": """(?:reformule[rz]?|reecri(?:s|re|vez)|simplifie[rz]?)<object>(?: <how>)?
        (?:rends|rendre|rendez|dis)<object> <degree><style>(?: et <style>)?(?: en <target>)?""",
    "faults": "<fault>(?: et <fault>)?",
    "fault": """[lm]es (?:fautes|erreurs)(?: d'orthographe| de grammaire)?
        l'orthographe|la grammaire""",
    "translate_word": r"tradu\w+|dit|dire",
    "shorten_word": r"raccourci\w*|abrege\w*|courte?|concise?",
    "proofread_word": r"corrig\w+|relis|relire|fautes|orthographe|grammaire",
    "rewrite_word": r"reformul\w+|reecri\w+|<style>",
    "how_to": """comment (?:je |on )?(?:faire|fais|fait)(?:-je|-on)? pour
        comment (?:est-ce qu(?:e je|'on)|puis-je|peut-on|je peux|on peut|je|on)|comment
        ou (?:sont|est|puis-je|trouver|se trouvent?)
        est-il possible de|y a-t-il (?:un )?moyen de""",
    "how_word": "comment",
    "asking": "comment|ou|moyen|possible",
    "itself": "tensai|cette appli(?:cation)?|cet assistant",
    "not_help": "dit|dire|prononcer?|ecrit|traduire|vas?|allez|ca va",
    "own_deed": """(?:changer?|choisir) (?:de|le|un|un autre) modele
        (?:telecharger?|ajouter?|installer?) un (?:autre |nouveau )?modele
        joindre un (?:fichier|document|pdf)|ajouter? (?:un serveur mcp|mes propres outils)
        (?:supprimer?|exporter?|renommer?|retrouver?) (?:une|cette|mes|nos) discussions?
        te (?:mettre a jour|desinstaller|faire oublier.*)
        changer? (?:ta langue|tes reglages|ton modele)
        (?:voir|effacer?|vider?) (?:ta memoire|ce que tu sais (?:de|sur) moi)""",
}

STYLES = {
    "more polite": """(?:plus )?(?:poli(?:e|ment)?|courtoise?|diplomate)
        moins (?:sec|seche|agressi(?:f|ve))""",
    "more formal": "(?:plus )?(?:formel(?:le)?|professionnel(?:le)?|soutenue?)|plus pro",
    "more casual": "plus (?:familier|familiere|decontractee?)|moins formel(?:le)?",
    "friendlier": "plus (?:amicale?|sympa|gentil(?:le)?|chaleureu(?:x|se)|aimable)",
    "simpler": "plus (?:simple(?:ment)?|claire?|clairement)",
    "firmer": "plus (?:ferme|directe?)",
    "funnier": "plus (?:drole|amusante?)",
    "more natural": "plus (?:naturel(?:le)?|fluide)",
}

LANGUAGES = {
    "English": "anglais", "French": "français", "German": "allemand", "Spanish": "espagnol",
    "Italian": "italien", "Portuguese": "portugais", "Dutch": "néerlandais|hollandais",
    "Polish": "polonais", "Turkish": "turc", "Swedish": "suédois", "Romanian": "roumain",
    "Indonesian": "indonésien", "Vietnamese": "vietnamien", "Russian": "russe",
    "Ukrainian": "ukrainien", "Greek": "grec", "Arabic": "arabe", "Hebrew": "hébreu",
    "Hindi": "hindi", "Thai": "thaï", "Korean": "coréen", "Japanese": "japonais",
    "Danish": "danois", "Norwegian": "norvégien", "Finnish": "finnois", "Czech": "tchèque",
    "Hungarian": "hongrois", "Bulgarian": "bulgare", "Croatian": "croate", "Serbian": "serbe",
    "Catalan": "catalan", "Latin": "latin", "Urdu": "ourdou", "Bengali": "bengali",
    "Tamil": "tamoul", "Swahili": "swahili", "Welsh": "gallois", "Irish": "irlandais",
    "Chinese": "chinois|mandarin", "Persian": "persan|farsi",
}  # fmt: skip

TOPICS = {
    "moving": r"""(?:nouveau|autre|ancien|change\w* de) (?:telephone|portable|appareil)
        sauvegard\w+|restaurer?|transfer\w+""",
    "uninstalling": r"desinstall\w+|supprimer? <itself>",
    "own_tools": "mcp|(?:propres?|nouvel) outils?|ajouter? un outil|scripts?",
    "shortcuts": "raccourcis?(?! clavier)|ecran d'accueil|widgets?",
    "keys": "touches|clavier|quitter?",
    "models": "modeles?|llm|gguf",
    "updating": "(?:met\\w*|mises?) (?:<itself> )?a jour|(?:nouvelle|derniere) version",
    "privacy": r"vie privee|confidenti\w+|telemetrie|mes donnees",
    "internet": "internet|(?:en|hors) ligne|web|reseau",
    "memory": "memoire|oublier?|souvenirs?|retient|sais (?:de|sur) moi",
    "voice": r"voix|vocale?|dict\w+|parler?(?! (?:en )?<language>)|micro",
    "language": "langue|<language>",
    "attaching": "joindre|joins|jointes?|pdf|documents?",
    "undoing": "defaire|revenir en arriere|annuler? (?:une|la derniere) action",
    "lists": "listes?(?! (?:moi )?(?:tes|vos))|rappels?|notes?",
    "chats": "discussions?|conversations?|historique",
    "settings": r"reglages?|parametres?|config\w*|options",
}
