"""French words for asking about a picture. `en/pictures.py` explains the entries."""

WORDS = {
    "picture": "photos?|images?|captures?(?: d'ecran)?|selfies?|dessins?|cliches?",
    "read_picture": r"""(?:peux tu |tu peux |pouvez vous )?<read_verb>(?: <picture_part>)*
        (?:que dit|que contient|qu'est ce que dit)(?: <picture_part>)+
        (?:qu'est ce qui est|qu'est il) ecrit(?: <picture_part>)*
        (?:qu'y a t il|qu'est ce qu'il y a) d'ecrit(?: <picture_part>)*
        ca dit quoi|qu'est ce que ca dit""",
    "read_verb": """lis|lisez|lire|scanne[rz]?|decode[rz]?|transcri(?:s|re|vez)|extrai(?:s|re)
        copie[rz]?|affiche[rz]?|donne[rz]?""",
    "picture_part": """(?:l')?<picture>|ca|ceci|ce|cet|cette|le|la|moi|tout|ici|de|du|dans|sur|texte
        qr|code|barres?|page|scan|pdf|stp|svp""",
    "looks": r"""couleurs?|ressemble(?:nt)?|habillee?s?|arriere plan|premier plan|floue?|sourit|race
        (?:vois tu|tu vois|voyez vous|voit on)
        quel(?:le)? (?:est (?:cet?|cette) )?(?:animal|oiseau|plante|fleur|arbre|insecte|espece)
        decri(?:s|vez|re)(?: moi)?(?: la| le| ca)?$
        decri(?:s|vez|re) (?:\w+ ){0,3}(?:l')?(?:<picture>|scene|personne)
        qui est ce$|c'est qui$
        (?:qui est|qu'y a t il|qu'est ce qu'il y a) (?:sur|dans) \w+[ ']<picture>$
        que (?:montre|represente) \w+[ ']<picture>$|ou a ete prise
        combien (?:de personnes|de gens|d'animaux) (?:\w+ ){0,5}<picture>
        y a t il (?:\w+ ){1,3}(?:sur|dans) \w+[ ']<picture>""",
}
