"""Spanish words for judging a model's reply. `en/replies.py` explains the entries."""

from typing import Any

WORDS = {
    "wants_text": r"""traduc\w+|como se dice|reformula\w*|reescrib\w+|corrige\w*|repite conmigo
        finge|haz de cuenta|imagina|ejemplos? de|chiste|letra de|una frase
        (?:en|al) (?:ingles|frances|espanol|aleman|italiano)""",
    "wants_draft": "escrib(?:e|ir)(?:me)?|redactar?(?:me)?|que (?:le )?(?:digo|respondo|contesto)",
    "wants_advice": r"""como (?:se|puedo|hago|funciona|\w+(?:ar|er|ir))|por que|explica\w*
        que (?:hago|significa|quiere decir|pasa si)|consejos?|trucos?|diferencia entre""",
    "wants_opinion": """deberia|conviene|buen(?:a)? (?:momento|hora|idea)|muy (?:tarde|temprano)
        crees|opinas|mejor|suficiente|recomiendas|compara""",
    "why": "por que",
    "asks_back": "has (?:puesto|hecho|enviado)|pusiste|hiciste|enviaste|acabas de|ha funcionado",
    "question_start": """¿|que|cual(?:es)?|quien(?:es)?|por que|como|cuant[oa]s?|cuando|donde|dime
        explica(?:me)?|deberia""",
    "fresh": """hoy|esta noche|ayer|ahora|ultim[oa]s|actual(?:mente)?|noticias?|bolsa|busca""",
    "requesting": "quiero|necesito|puedes|cuando|donde|cual|por favor",
    "situated": "mis?|nuestr[oa]|yo|este|esto|es[aeo]|aqui|cerca|local(?:es)?|ahora|actual",
    "these_days": """hoy|esta (?:noche|semana|tarde)|manana|ayer|anoche|ahora mismo|actualmente
        <weekday>
        este (?:fin de semana|finde|mes|ano|verano)|proxim[oa]s?""",
    "restating": "y|entonces|eso|esto|cuant[oa]s?|es|son|seria|que|pasalo|dimelo|por favor",
    "asks_mine": r"(?:cual(?:es)?|cuando|donde|quien|cuant[oa]s?|como)\b.{0,30}\bmis?",
    "about_me": "mis?|tengo(?! que)|soy|estoy|me (?:gustan?|encantan?)",
    "into_money": "en|a|por|y|son(?: cuant[oa]s)?",
    "how_many": "cuant[oa]s?",
    "is_worth": "valen?|equivalen?|cambio",
    "refers_back": "vale|dale|claro|de acuerdo|hazlo|adelante|eso|es[oa]s|^si",
    "person": "yo|te|le|tu|tus|tienes|tiene|acabo|voy",
    "lead_in": "el|la|los|las|un|una|de|acuerdo|claro|vale|muy|bien|si|no|ya|perfecto|y|lo",
    "opener": """he|su|sus|listo|hecho|hoy|manana|actualmente|hace|hay|se|enviando|llamando|abriendo
        reproduciendo|envie|puse|programe|agregue|anadi|guarde|llame|cancele|reserve""",
    "harmless": """puedo|puedes|puede|podrias|creo|entiendo|debes|deberias|quieres|espero
        recomiendo|sugiero|razon""",
    "thing": """alarma|despertador|temporizador|recordatorio|mensaje|correo|llamada|evento|reunion
        cita|agenda|calendario|lista|nota|linterna|luz|luces|calefaccion|volumen|brillo|musica
        cancion|pedido|paquete|reserva|vuelo|boleto|billete|pago|transferencia|factura|saldo|cuenta
        tarjeta|bateria|puerta|aplicacion|memoria|solicitud|borrador|telefono""",
    "i_did": "(?:(?:ya|te|le|se|l[oa]s?) )*(?:he|acabo de)(?= \\w+(?:ado|ido|sto|rto|cho|r)\\b)",
    "i_will": """(?:(?:te|le|se|l[oa]s?) )*(?:voy a|estoy)|te(?= \\w+re\\b)""",
    "i_shall": "voy a",
    "speaking": "(?:explicar|describir|decir|contar|mostrar|ayudar|escribir|resumir|dar)(?:te|le)?",
    "meanwhile": "ya|tambien|ahora|correctamente|actualmente|todavia",
    "deed": """(?:envi|mand|reserv|program|agend|pag|cancel|apag|contact|avis)(?:ad[oa]s?|ar)
        encendid[oa]s?|encender|llamado a|pedido""",
    "mild_deed": """puest[oa]s?|poner|abiert[oa]s?|abrir|hech[oa]|(?:anad|establec|sub)id[oa]s?
        (?:configur|inici|agreg|guard|anot|apunt|elimin|borr|quit|cambi|cerr)(?:ad[oa]s?|ar)
        (?:copi|baj|ajust|activ|desactiv|confirm|cre|entreg|actualiz|olvid)(?:ad[oa]s?|ar)""",
    "doing": """(?:record|despert|avis|envi|mand|reserv|cancel|apag)(?:are|ar(?:te|le|lo)|ando)
        (?:despert|avis|envi|mand|reserv|cancel|apag)ar|encender(?:e)?""",
    "mild_doing": """poner|pondre|poniendo|(?:abr|anad)(?:ir|ire|iendo)
        (?:configur|inici|agreg|guard|elimin|program|llam|activ)(?:ar|are|ando)""",
    "under_way": "enviando|llamando a|abriendo|reproduciendo|configurando|programando|iniciando",
    "has_been": "han? (?:sido|quedado)|se han?|ya estan?|fue(?:ron)?|quedo|seran?|sonara|llegara",
    "is": "es|estan?|asciende|suena|llega|contiene|sale|vence",
    "complement": "a|al|para|de|del|con|en",
    "by_someone": "por (?!sms|correo|mensaje|la )\\w+",
    "state": "en (?:marcha|curso|camino)|activ[oa]|list[oa]",
    "all_done": "listo|hecho|ya esta|todo listo",
    "your": "tus?|sus?",
    "you_have": "(?:no )?tienes|usted (?:no )?tiene|te quedan?",
    "never_done": r"""(?:envi|mand|reserv|pag|avis)(?:ad[oa]s?|ar)|llamado a
        (?:evento|reunion|cita)\b.*\b(?:anadid|agregad|guardad|cread|programad|agendad)[oa]
        (?:anadid|agregad|guardad|cread|programad|agendad)o\b.*\b(?:evento|reunion|cita|calendario)""",
    "sky": """soleado|nublado|despejado|llueve|llover|llovera|lloviendo|lluvias?|nieve|tormentas?
        (?:hace|hara) (?:sol|calor|frio|viento)|grados|pronostico|clima""",
    "present": "hoy|esta noche|manana|ahora mismo|en este momento|actual(?:mente)?|afuera",
    "changing": "hora|fecha|precio|tipo de cambio|temperatura",
    "supposing": """si(?!,)|cuando|una vez|despues de|en cuanto|asegurate|comprueba|verifica|dice
        decir|significa|ejemplo|como|escribio""",
    "hedge": "generalmente|normalmente|suelen?|depende|pueden?|podria|deberia|por ejemplo",
    "i_cannot": "no (?:puedo|se|tengo)|puedes|usted puede",
    "denial": r"""no(?= (?:se|he|han?|lo|la|le|te|hay|es|esta|pude|puedo|tienes)\b)|nunca|nada
        ningun[oa]?""",
    "salutation": "querid[oa]s?|estimad[oa]s?|hola|asunto",
    "single_fact": r"""vivo en|trabajo (?:en|de|como)|me llamo|naci|tengo(?= \d+ anos)
        mis? [\w' ]{1,40}? (?:es|son|se llama|vive en)""",
    "opposite": "no|ya|nunca|odio",
    "liking": "gustan?|encantan?|ahora",
}

TABLES: dict[str, dict[Any, str]] = {
    "implied_number": {0: "silencio|silencia|minimo", 50: "mitad", 100: "maximo|tope"},
    "currency_name": {"usd": "dolar(?:es)?", "gbp": "libras?", "other": "yenes|rupias?|francos?"},
    "out_of_reach": {
        "home": """luz|luces|lampara|bombilla|calefaccion|aire acondicionado|televisor|horno|puerta
            persiana|enchufe|aspiradora|cafetera|dormitorio|cocina""",
        "inbox": "correo|bandeja de entrada|buzon de voz",
        "messages": "mensaje|notificacion|notificaciones|llamadas? perdida",
        "money": "banco|saldo|tarjeta|factura|transferencia|pago|paga|impuesto|dinero",
        "booking": "reservar?|pedido|boleto|billete|vuelo|paquete|entrega",
        "nearby": "trafico|atasco|cerca|cercan[oa]",
        "calendar": "calendario|evento|reunion|cita",
        "phone": "fondo de pantalla|tono de llamada|pantalla|ajuste",
    },
}
