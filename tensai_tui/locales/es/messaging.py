"""Spanish words for calls, texts, notifications and messaging apps. The English file explains."""

from typing import Any

WORDS = {
    "code_sign": r"""codigos?|claves?|contrasenas?|un solo uso|verifica\w+|autentica\w+
        iniciar sesion|no (?:lo |la )?compartas?""",
    "code_word": "codigos?|clave(?: de un solo uso)?",
    "asks_to_see": "cual|que|lee|leeme|muestra|muestrame|dame|dime|llego|llegado|recibido|necesito",
    "keeps_code": "no|nunca|sin|oculta|excepto|copia|copiar|codigo (?:postal|fuente|qr)",
    "before_letter_code": "es",
    "around_code": "<around_sender>|<code_word>|el|la|mi",
    "around_sender": "de|del|por|parte|alguien|mi",
    "that_person": "le|les|el|ella|ellos|ese numero|esa persona|remitente",
    "replying": "(?:responde|contesta)r?(?:le)?",
    "before_past": "durante|en|de|del",
    "lately": "recientes?|recientemente|ultimamente|ultim[oa]s?|hace un rato|en mi ausencia",
    "overnight": "anoche|(?:esta |la )?noche(?: pasada)?",
    "past_stretch": "(?:(?:l[oa]s?|est[oa]s) )?ultim[oa]s?",
    "only_last": "ultimo",
    "unread": "sin leer|no leid[oa]s?|nuev[oa]s?",
    "around_notifier": "en|de|del|por|mis|las|la|aplicacion|notificacion(?:es)?",
    "via_app": "por|en|con|via|usando|a traves de",
    "around_messenger": "un|una|el|la|mi|aplicacion|mensaje|llamada|de",
    "after_app_name": "",
    "leads_to_app": "estoy|estas|esta|estamos|hablamos|vemos|llamame|escribeme|no",
    "video_call": "video ?llamada|(?:llamada de|por) video",
    "at_sign": "arroba",
    "dot": "punto",
    "describes_text": "pidiendo(?:le)?|para (?:pedir|agradecer|invitar|felicitar)(?:le)?",
    "by_sms": "sms|mensaje de texto",
}

TABLES: dict[str, dict[Any, str]] = {
    "call_kind": {
        "missed": "perdidas?|perdi|sin contestar",
        "made": "llame|he llamado|hice|salientes?|realizadas?",
        "received": "quien|me|alguien|entrantes?|recibidas?",
    },
    "messenger": {
        "sms": "mensajes?(?: de texto)?|texto",
        "e-mail": "correo(?: electronico)?|e ?mail|mail",
        "WhatsApp": "wasap|guasap",
    },
}
