"""Spanish words for searching a document. `en/documents.py` explains the entries."""

from typing import Any

WORDS = {
    "function_word": """el|la|los|las|un|una|unos|unas|del|de|al|yo|me|mi|mis|tu|te|tus|usted|nos
        nuestro|nuestra|ella|ellos|le|les|lo|se|su|sus|este|esta|estos|estas|esto|ese|esa|eso|es
        soy|ser|estan|fue|sera|he|ha|han|hay|tengo|tiene|tienen|que|quien|cual|cuales|cuando|como
        cuanto|cuanta|cuantos|cuantas|donde|por|porque|pero|si|no|mas|en|sobre|para|con|puede|puedo
        puedes|debo|debe|hacer|hace|todo|todos|muy|tambien|entonces|algo|algun|alguna""",
    "asking_word": """gracias|muchas|vale|hola|favor|porfa|dime|dice|decir|quiere|quiero|segun|habla
        menciona|explica|explicame|significa|pasa|dame|muestra|saber|traduce|ingles|espanol|archivo
        documento|adjunto|acerca|trata|parte|lee|leer|genial|perfecto|bien|adios""",
    "vague_word": """cada|otro|otra|otros|ya|sin|cosa|cosas|mismo|misma|entre|antes|despues|durante
        desde|hasta|siempre|nunca|exactamente|poner|poco|menos|alguien|posible|manera|forma|dejar
        tomar|ir|voy|va|pueden|deben|solo|toda|todas|necesito|usar""",
    "goes_on": "^¿?(?:y|pero|entonces)|eso|ese caso|ello",
    "asks_figure": "cuando|cuant[oa]s?|que (?:hora|dia|fecha|ano|edad|precio|importe)",
    "asks_sum": "suma|sumar|en total|promedio|calcular?|convierte|convertir|estimar?|sugiere",
    "summary": """resum(?:ir|elo|ela|eme|emelo|en)|resume|sintesis|sintetiza
        (?:puntos|ideas) (?:clave|principales)""",
    "no_summary": "no|sin",
    "summary_length": r"corto|breve|brevemente|rapido|entero|haz|hazme|podrias|(?:pocas|\d+) \w+",
    "kind_of_document": "texto|libro|manual|guia|informe|articulo|contrato|carta|correo|archivos",
    "page_word": r"pagina|pag\.",
    "division": "capitulo|titulo|seccion|articulo|parte|clausula|anexo",
    "inflection": """s|a|o|e|as|os|es|ar|er|ir|an|en|ado|ada|ados|adas|ido|ida|idos|idas|ando|iendo
        amos|emos|imos|aba|aban|aron|ieron|arse|erse|irse|arlo|arla""",
    "derivation": """ara|aran|era|eran|ira|iran|aria|acion|aciones|icion|amiento|imiento|amientos
        ador|adores|adora|able|ables|ible|mente|amente|idad|idades|ivo|iva|ivos|ante|antes|encia""",
}

TABLES: dict[str, dict[Any, str]] = {
    "irregular": {
        "devolv": "devuelve|devuelvo|devuelto|devolucion", "cost": "cuesta|cuestan",
        "pag": "pague|paguen", "abr": "abierto|abierta", "cerr": "cierra|cierran|cierre",
        "perd": "pierde|pierdo", "pon": "puesto|pongo|ponga", "escrib": "escrito|escrita",
        "encend": "enciende|enciendo", "renov": "renueva|renuevo", "romp": "roto|rota",
        "empez": "empieza|empiezan", "inclu": "incluye|incluyen",
    },
}  # fmt: skip
