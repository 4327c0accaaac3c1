"""Spanish words for asking about a picture. `en/pictures.py` explains the entries."""

WORDS = {
    "picture": "fotos?|fotografias?|imagen(?:es)?|capturas?(?: de pantalla)?|pantallazo|dibujos?",
    "read_picture": """¿?(?:por favor |puedes )?<read_verb>(?: <picture_part>)*(?: por favor)?
        ¿?que (?:dice|pone|contiene|(?:hay|esta) escrito)(?: <picture_part>)*""",
    "read_verb": """(?:leer?|escanear?|decodificar?|transcribe|extraer?|copiar?)(?:me)?(?:lo)?
        dame|muestrame""",
    "picture_part": """<picture>|esto|este|esta|el|la|todo|aqui|en|de|del|texto|qr|codigo|barras
        pagina|pdf""",
    "looks": r"""color(?:es)?|se parece|lleva puesto|vestid[oa]|de fondo|borros[oa]|que ves|raza
        especie|que (?:tipo de |clase de )?(?:animal|pajaro|planta|flor|arbol|insecto)
        describe(?:me)?(?:l[oa])?$|describe(?:me)? (?:\w+ ){0,3}(?:<picture>|escena|persona)
        quien(?:es)? (?:es|son)(?: est[eao]s?)?$|donde se (?:tomo|hizo|saco)
        (?:quien|que) (?:hay|sale|aparece|se ve) en \w+ <picture>$|que muestra \w+ <picture>$
        cuant[oa]s (?:personas|caras|animales) (?:\w+ ){0,4}<picture>""",
}
