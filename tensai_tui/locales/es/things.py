"""Spanish words for asking about one's own things. `en/things.py` explains the entries."""

from typing import Any

WORDS = {
    "seeking_word": """cual|cuales|cuando|como|cuanto|cuanta|cuantos|donde|puedes|dime|dame|muestra
        muestrame|busca|encuentra|sabes|recuerdas|puse|deje|guarde|anote|apunte|nota|notas|he|hora
        dia|proximo|proxima|ultimo|ultima|era|estan|hay|algo|cosas|porfa""",
    "detail_word": """contrasena|clave|codigo|numero|nombre|direccion|cumpleanos|talla|fecha
        telefono|correo|color|referencia""",
    "seeking_start": "que|cual|cuales|cuando|donde|quien|como|cuanto|cuanta|cuantos",
    "own_day": "dia|jornada|planes|agenda",
    "own_thing": "mis?|nuestr[oa]",
    "at_home": "casa|mi casa",
    "the_thing": "el|la",
    "next_thing": "proxim[oa]|siguiente",
    "no_meeting": "vuelo|tren|autobus|hotel|cumpleanos|vacaciones|gimnasio|basura",
    "a_list": r"(?:mi|nuestra|la) <list_word>(?: (?:del? |para )[\w' -]+)?",
    "before_address": "(?:es |esta |queda )?en|direccion es|direccion ?:|es",
    "whole_day_before": "(?:el )?dia antes(?: del?)?|(?:la )?vispera(?: del?)?",
    "that_document": "est?o|l[oa]s?|(?:la|esta|esa|el|este) (?:carta|fecha|invitacion|correo)",
    "that_reply": r"est?o|^\w{3,}[ae]l[oa]",
    "subject_line": "asunto|titulo|evento",
    "written_clock": r"\d\d?(?:[:.]\d\d)? ?[ap]\.? ?m\b|\d\d?:\d\d",
    "written_nth": "o|°|ro",
    "before_written_month": "de",
}

TABLES: dict[str, dict[Any, str]] = {
    "related": {
        "parking": "aparcar|aparque|estacionar|estacione|coche|carro|auto|aparcamiento|garaje",
        "flight": "vuelo|avion|embarque",
        "train": "tren",
        "hotel": "hotel|hostal|alojamiento",
        "wifi": "wifi|router",
        "secret": "contrasena|clave|codigo|pin|combinacion",
        "name": "nombre|llama|llamo",
        "home": "casa|vivo|direccion|domicilio|departamento",
        "work": "trabajo|oficina|empresa",
        "birth": "cumpleanos|cumple|nacimiento|naci",
        "doctor": "medico|doctor|doctora|dr|dra",
        "dentist": "dentista|dental|odontologo",
        "hair": "peluqueria|peluquero|barbero",
        "bike": "bici|bicicleta",
        "plate": "matricula|placa|patente",
        "phone": "telefono|movil|celular",
        "medicine": "medicamento|medicina|pastilla",
        "bins": "basura",
        "holiday": "vacaciones",
        "favourite": "favorito|preferido|prefiero",
        "colour": "color",
        "glasses": "gafas|lentes|anteojos",
        "door": "puerta|portal|porton|entrada",
        "key": "llave",
    },
}
