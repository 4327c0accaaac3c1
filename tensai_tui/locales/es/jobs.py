"""Spanish words for jobs on a text, and for questions about tensai. `en/jobs.py` explains them."""

WORDS = {
    "opening": "[¿¡]?(?:<greeting>,? )*¿?(?:me )?(?:l[oa] )?(?:<can_you> )?",
    "greeting": "hola|oye|ok|vale|y|ahora|por favor|porfa|tensai",
    "can_you": "puedes|podrias|puede|podria|podes",
    "closing": "(?:,? (?:por favor|porfa|gracias|mejor))*",
    "piece": """texto|mensaje|correo|e-?mail|frase|oracion|parrafo|carta|nota|archivo|documento
        borrador|respuesta|adjunto|poema|cuento""",
    "it": """<copied>|esto|eso|lo siguiente
        <which> (?:ultim[oa] |siguiente )?<piece>(?: siguiente| adjunt[oa]| anterior)?""",
    "which": "este|esta|ese|esa|el|la|los|las|mi|mis|tu",
    "copied": """(?:lo|el <piece>) que (?:copie|he copiado|acabo de copiar)|el <piece> copiado
        (?:el contenido del|lo que hay en el|el|mi) portapapeles""",
    "described": r"<which> (?:\w+ ){0,2}(?:<piece>|pagina|lista|linea|parte)s?\b.*|https?:.*",
    "into": "al |en |a[ ]",
    "source": "(?: (?:del|desde el) <language>)?",
    "degree": "(?:(?:un poco|mucho|aun) )?",
    "manner": "(?:en|para|como|con|sin|de|mas|menos|a) .{1,80}|<style>",
    "errand": "(?:y|luego) (?:envia|manda|copia|guarda|anade|agrega|pon|recuerda|comparte|lee)\\w*",
    "object": "(?:me)?(?:l[oa])?(?: <it>)?",
    "translate": """traduc(?:e|ir|i)<object><source>(?: <into><target>)?
        (?:di|pon|escribe|pasa)(?:me)?(?:l[oa]| <it>) (?:en|al) <target>
        que (?:significa|quiere decir) <it> en <target>
        traduc(?:e|ir|i)(?:me)?<source> <into><target>,? <text>
        traduc(?:e|ir|i)(?:me)? (?:la palabra )?<text><source> <into><target>
        como (?:se dice|digo|decir)(?: <it>| <text>)? en <target>""",
    "shorten": """(?:acorta|abrevia|condensa)r?<object>(?: <how>)?
        (?:(?:haz|hacer)<object> )?<degree>mas (?:cort[oa]|breve|concis[oa])""",
    "proofread": """(?:corrige|corregir)<object>
        (?:corrige|corregir|revisar?)(?:me)? <faults>(?: (?:de|en) <it>)?""",
    "rewrite": """(?:reformular?|reescrib(?:e|ir)|simplificar?|parafrasear?)<object>(?: <how>)?
        (?:haz|hacer|di|pon)<object> <degree><style>(?: y <style>)?(?: en <target>)?""",
    "faults": "<fault>(?: y <fault>)?",
    "fault": """(?:las|los|mis) (?:faltas|errores)(?: de ortografia| de gramatica)?
        la ortografia|la gramatica""",
    "translate_word": r"traduc\w+|dice|decir",
    "shorten_word": r"acort\w+|abrevi\w+|cort[oa]|breve",
    "proofread_word": r"corrig\w+|corregir\w*|faltas|ortografia|gramatica",
    "rewrite_word": r"reformul\w+|reescrib\w+|<style>",
    "how_to": """como (?:hago|se hace) para|como (?:puedo|se puede|se)|como
        donde (?:estan?|puedo|encuentro)|es posible|hay (?:alguna )?(?:forma|manera) de""",
    "how_word": "como",
    "asking": "como|donde|forma|manera|posible",
    "itself": "tensai|esta (?:app|aplicacion)|este asistente",
    "not_help": "dice|decir|pronuncia|escribe|traducir|estas|va|te va",
    "own_deed": """(?:cambi(?:o|ar?)|elijo|elegir) (?:de|el|un|otro) modelo
        (?:descarg|instal|agreg)(?:o|ar?) (?:un|otro) (?:nuevo )?modelo
        adjunt(?:o|ar?) un (?:archivo|documento|pdf)
        (?:anad(?:o|ir)|agreg(?:o|ar)) (?:un servidor mcp|mis propias herramientas)
        (?:borr|elimin|export|renombr)(?:o|ar?) (?:una|esta|mis) conversacion(?:es)?
        te (?:actualizo|desinstalo)|cambi(?:o|ar) (?:tu idioma|tus ajustes|tu modelo)
        (?:veo|ver|borr(?:o|ar)) (?:tu memoria|lo que sabes (?:de|sobre) mi)""",
}

STYLES = {
    "more polite": "(?:mas )?(?:educad[oa]|cortes|diplomatic[oa])|menos (?:sec|agresiv)[oa]",
    "more formal": "(?:mas )?(?:formal|profesional)",
    "more casual": "mas (?:informal|coloquial|relajad[oa])|menos formal",
    "friendlier": "mas (?:amable|amistos[oa]|simpatic[oa]|cercan[oa])",
    "simpler": "mas (?:simple|sencill[oa]|clar[oa])",
    "firmer": "mas (?:firme|direct[oa])",
    "funnier": "mas (?:gracios[oa]|divertid[oa])",
    "more natural": "mas (?:natural|fluid[oa])",
}

LANGUAGES = {
    "English": "inglés", "French": "francés", "German": "alemán", "Spanish": "español|castellano",
    "Italian": "italiano", "Portuguese": "portugués", "Dutch": "neerlandés|holandés",
    "Polish": "polaco", "Turkish": "turco", "Swedish": "sueco", "Romanian": "rumano",
    "Indonesian": "indonesio", "Vietnamese": "vietnamita", "Russian": "ruso",
    "Ukrainian": "ucraniano", "Greek": "griego", "Arabic": "árabe", "Hebrew": "hebreo",
    "Hindi": "hindi", "Thai": "tailandés", "Korean": "coreano", "Japanese": "japonés",
    "Danish": "danés", "Norwegian": "noruego", "Finnish": "finés|finlandés", "Czech": "checo",
    "Hungarian": "húngaro", "Bulgarian": "búlgaro", "Croatian": "croata", "Serbian": "serbio",
    "Catalan": "catalán", "Latin": "latín", "Urdu": "urdu", "Bengali": "bengalí",
    "Tamil": "tamil", "Swahili": "suajili", "Welsh": "galés", "Irish": "irlandés",
    "Chinese": "chino|mandarín", "Persian": "persa|farsi",
}  # fmt: skip

TOPICS = {
    "moving": r"""(?:nuevo|otro|cambi\w+ de) (?:telefono|movil|celular)|copia de seguridad
        respald\w+|restaur\w+|transfer\w+""",
    "uninstalling": r"desinstal\w+|(?:borrar|eliminar) <itself>",
    "own_tools": "mcp|(?:propias?|nuevas?) herramientas?|scripts?",
    "shortcuts": "accesos? directos?|pantalla de inicio|widgets?",
    "keys": "teclas|teclado|salir|salgo",
    "models": "modelos?|llm|gguf",
    "updating": r"actualiz\w+|(?:nueva|ultima) version",
    "privacy": "privacidad|telemetria|mis datos",
    "internet": "internet|sin conexion|en linea|web|red",
    "memory": r"memoria|olvid\w+|recuerdos|sabes (?:de|sobre) mi",
    "voice": r"voz|dict\w+|habl(?:ar|o)(?! (?:en )?<language>)|microfono",
    "language": "idioma|<language>",
    "attaching": r"adjunt\w+|pdf|documentos?",
    "undoing": "deshacer|deshago|volver atras",
    "lists": "listas?|recordatorios?|notas?",
    "chats": "chats?|conversacion(?:es)?|historial",
    "settings": r"ajustes?|configur\w+|opciones",
}
