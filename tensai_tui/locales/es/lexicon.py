"""Spanish. `en/lexicon.py` explains the entries."""

from typing import Any

from tensai_tui.locales.es import documents, messaging, pictures, replies, things, times
from tensai_tui.locales.shape import Lexicon, gathered, numbered

_WORDS = {
    # Numbers
    "and": "y",
    "a_number": "",
    "a_unit": "",
    "after_scale": "",
    "linked_unit": "y (?:un[oa]?|dos|tres|cuatro|cinco|seis|siete|ocho|nueve)",
    "takes_teens": "",
    "point": "coma|punto",
    "minus": "menos",
    "half": "medi[oa]",
    "quarter": "cuarto",
    # Durations
    "before_duration": """(?:(?:dentro )?de|durante|por|para|en|a|con|un[oa]s|exactamente)[ ]
        (?:1 )?duracion de |aproximadamente |(?:los|las) proxim[oa]s[ ]""",
    "after_duration": "(?:desde|a partir de) ahora|de duracion|exact[oa]s",
    "of": "del?",
    "of_unit": "",
    "bare_unit": "hora|minuto",
    # Times of day
    "before_clock": "a|al|las?|para|sobre|hacia|como|eso de|alrededor de|de(?= las? )|tipo",
    "roughly": "mas o menos|aproximadamente|y pico",
    "half_past": "",
    "after_clock": r"en punto|(?<=:\d\d )(?:horas|hs|hrs)",
    "minutes": "min(?:uto)?s?",
    "past_hour": "",
    "to_hour": "para las?",
    "hour_plus": "y",
    "hour_minus": "menos",
    "the_quarter": "",
    "noon": "(?:del |el )?medio ?dia",
    "midday": "",
    "midnight": "(?:de la )?media ?noche",
    # With no article, "2 horas" is a length of time.
    "hours": r"(?<=las \d )horas|(?<=las \d\d )horas",
    "hours_short": "hs|hrs",
    "oclock": "",
    "oclock_in_sentence": "en punto",
    # "Las 7 y 10" is one time, and "las 7 y 8" are two.
    "oh": r"y(?= (?:5|10|1[3-9]|[2-5]\d)\b)|con",
    "this_part": "esta",
    "every_part": "cada|todas las|(?:por|en) las",
    "in_part": "(?:de|por|en|a|para|durante) la |la |del |de[ ]",
    "names_today": "hoy",
    "day_ending": "",
    "range_from": "(?:de|desde|entre)(?: las?)?",
    "range_to": "(?:a|hasta)(?: las?)?",
    "range_to_or_at": "a(?: las?)?",
    # Days
    "before_day": r"el|la|para|del|de(?! \d\d?$)|al?|en|dia|durante",
    "on_day": "para",
    "on_weekday": "(?:para )?el",
    "the_day": "(?:el )?dia|d?el",
    "the_after_month": "",
    "nth": "e?ro|er|do|to|o|°",
    "nth_with_month": "",
    "nth_after_month": "",
    "doubtful_month": "ene|mar|abr|may|jun|jul|ago|sep|oct|nov|dic|julio",
    "in": "en|dentro de",
    "from_today": "(?:desde|a partir de) (?:hoy|ahora)",
    "after_day": "(?:despues|luego) del?|tras",
    "prior_to_day": "antes del?",
    "of_month": "(?:del mes )?de|del",
    "in_year": "(?:en|de)(?: el(?: ano)?)?|del(?: ano)?",
    "year": "(?:el )?ano",
    "since": "desde",
    "until": "hasta |para |antes del?[ ]",
    "ago_after": "atras",
    "ago_before": "hace",
    "next_days": r"(?:(?:los )?(?:(?:proximos|siguientes) \d\d?|\d\d? proximos)|a \d\d?) dias",
    "this_period": "est[ea]",
    "next_before": "proxim[oa]|siguiente",
    "last_before": "pasad[oa]",
    "this_after": "",
    "next_after": "que viene|que entra|proxim[oa]|siguiente|entrante",
    "last_after": "pasad[oa]|anterior",
    "weekend": "fin de semana|finde",
    "days_from": "del?|desde",
    "days_to": "al?|hasta",
    "now": "ahora(?: mismo)?|ahorita|ya",
    "before_delay": "(?:para )?(?:dentro de|en)|de aqui a|(?:despues|luego) de(?= \\d)",
    "after_delay": "(?:desde|a partir de) ahora",
    "all_day": "todo el dia",
    # Repeats
    "every": "cada|todos los|todas las semanas|los",
    "every_day": """todos los dias(?: de la semana)?(?! (?:de semana|entre semana|labora|habil))
        cada dia|a diario""",
    "plural_day": "bados|mingos",
    "repeat_filler": "y|el|del?|para|durante|en|solo",
    "repeat_to": "al?|hasta",
    "except": "excepto|salvo|menos",
    "doubtful_repeat": "",
    "doubtful_repeat_choices": "",
    # Reminders
    "each": "cada|tod[oa]s l[oa]s|(?:1|una) vez (?:al|a la|por|cada)",
    "every_other": "",
    "of_interval": "de",
    "before_hour": "(?:a|sobre|hacia) las?",
    "not_before_schedule": "para|de|del|ayer|durante",
    "every_reminder": "todos?|todos (?:mis|los) recordatorios",
    "repeat_hint": r"""<each> (?:\w+ )?(?:<weekday>|<interval>|<minutes>|<part>)s?
        veces (?:al|por)|a diario|diariamente""",
    "undo_order": "(?:(?:no|uy|por favor) )*(?:deshaz(?:lo)?|deshacer|vuelve atras)",
    "someone_elses": r"(?:^| )[a-zñ]\w+ de \w",
    "both": "(?:los|las|mis) dos|amb[oa]s",
    "shift_later": "mas tarde|despues|mas(?! (?:temprano|pronto))",
    "shift_earlier": "mas (?:temprano|pronto)|antes|menos",
    "shift_by": "por[ ]",
    "before_new_value": "para|por|hasta|al?(?= (?!las? )[^\\d])",
    "around_reminder": "recordatorios?|avisos?",
    # Days and times inside a whole sentence
    "before_weekday": "cada|(?:todos )?los|proximo",
    "several_days": "fines de semana|findes|entre semana|dias (?:laborables|habiles)",
    "day_phrase": """pasado manana|(?<!la )(?<!esta )manana|todos los dias|a diario
        todas las (?:mananas|tardes|noches)|cada (?:dia|manana|tarde|noche)""",
    "day_hint": r"\bdias?\b|semana|diari|\bel \d",
    "day_hint_word": "todos|todas|cada|siempre|lun|mie|jue|vie|sab|dom|finde",
    "part_before_clock": "noche|tarde|(?<=la )manana|(?<=esta )manana",
    "at": "(?:a|sobre|hacia) las?",
    "clock_to_part": "(?:de|por|en) la |(?:de )?esta[ ]",
    # Orders
    "scheduled": """alarma|despertador|temporizador|cronometro|cuenta (?:atras|regresiva)
        recordatorio|evento|cita|reunion""",
    "playing": "musica|cancion|reproduccion",
    "before_order": """no(?= no )|bueno|oye|mejor|por favor|porfa|puedes|podrias|puede|podria
        quiero(?: que)?|necesito(?: que)?""",
    "after_order": "por favor|porfa|gracias|ya",
    "cancel": r"""
        (?:cancela|borra|elimina|quita|apaga|desactiva|anula|silencia|pausa)r?(?:me)?(?:l[oa]s?)?
        (?:cancel|borr|elimin|quit|apagu|desactiv)es?|deten(?:er|l[oa])?|parar
        ^para(?= (?:el|la|mi) <scheduled>)|no (?:me )?(?:pongas|programes|actives|inicies|crees)
        no (?:necesito|quiero)""",
    "it": "l[oa]s?|eso",
    "after_it": "por favor|porfa",
    "new_clause": "cuando|despues|antes|con|dentro",
    "something_new": r"""pon(?:er|me|la|lo|ga)?|mejor|nuev[oa]|otr[oa]|haz|en su lugar
        (?:programa|crea|inicia|reinicia|agrega|cambia|activa|configura)r?|anade|mueve
        despiertame|recuerdame|avisame""",
    "then": "y|luego",
    "known_thing": "el|la|mi|ese|esa",
    "timer_unit": "minuto|hora|segundo",
    "torch": "linterna|flash|luz",
    "other_device": """luces|la luz|iluminacion|lamparas?|bombillas?|focos?|enchufes?|tele
        televisor|termostato|calefaccion|ventilador|ordenador|computadora|coche|carro|cocina
        dormitorio|habitacion|recamara|salon|sala|bano|pasillo|jardin|casa""",
    "own_device": "linterna|flash|telefono|movil|celular",
    "after_torch": "",
    "turn_on": "enciende|encienda|encender|prender?|activar?",
    "off": "",
    # Arithmetic
    "before_sum": "calcular?|¿?cuantos? (?:es|son|da)",
    "asks_in_sum": "qu[eé] (?:%|<percent>)",
    "equals": "(?:es )?igual(?: a)?",
    "the_in_sum": "el|la",
    "money_in_sum": "dolar(?:es)?|euros?|pesos?",
    "percent": "por ?ciento|porcentaje",
    "of_number": "de",
    "half_of": "mitad de",
    "square_root": "raiz(?: cuadrada)?(?! cubica)",
    "cube_root": "raiz cubica",
    "factorial": "factorial",
    "squared": "(?:elevado )?al cuadrado",
    "cubed": "(?:elevado )?al cubo",
    "to_the_power": "(?:elevado )?a potencia(?: de)?|elevado a",
    "to_the": "(?:elevado )?a",
    "power": "potencia",
    "not_a_sum": "24/7|10/10|4x4|2x1|3x2|[23] por [12]",
    "times": "multiplicado por|(?<!dividido )por|veces",
    "divided_by": "dividido(?: (?:por|entre|en))?|entre|sobre",
    "plus": "mas",
    "modulo": "modulo",
    "mean": "promedio",
    "angle_degrees": "grados?",
    # Units
    "square_before": "",
    "square_after": "cuadrad[oa]",
    "cubic_before": "",
    "cubic_after": "cubic[oa]",
    "per": "por |a la[ ]",
    "degree": "grado",
    # A rate and a quantity
    "rate_per": "por cada|por|el|la|al|a la|cada",
    "head_count": "personas?|invitados?|comensal(?:es)?|cabezas?",
    "one_portion": "(?:una|1|la|su|mi) (?:dosis|toma)",
    "asks_amount": "cuant[oa]s?|cual es",
    "asks_time": "cuanto tiempo|cuanto (?:se )?tard[oa]",
    "asks_length": "que distancia",
    "asks_money": "cuestan?|costaran?|precio|pagar|pago",
    "of_goods": "de",
    "before_rate": "pesa|consume|gasta",
    "before_price": "cuestan?|valen?|estan? a",
    "around_rate": """
        a|para|en|durante|si|y|con|el|la|los|las|un|una|de|mi|yo|es|son|somos|hace|hacen|falta
        necesito|voy|vamos|recorrer|recorro|comprar|compro|viaje|total|dosis|nino|bebe|que|dar
    """,
    "changes_sum": """
        mitad|medi[oa]|doble|veces|mas|menos|queda|sobra|cambio|no|iva|vuelta|maximo|otr[oa]
        demasiado|segur[oa]|peligros[oa]|cuando
    """,
    # Money
    "money": "",
    "money_of": "(?:moneda|divisa) del?",
    # Places
    "here": "local|aqui|aca|ahora|hoy|(?:mi )?casa|donde estoy|(?:mi )?(?:ubicacion|ciudad) actual",
    "whose_place": "mi",
    "present_place": "",
    "place": "ubicacion|ciudad|zona(?: horaria)?|area",
    "before_place": "en|a|hora(?:rio)?|zona horaria|del?",
    "after_place": "capital",
    "the_place": "el|la|los|las",
    "city": "",
    "short_place": "",
    "doubtful_place": "la|el|de|una|sol|para|como|cuenta|lima|leon|luz|playa|salta|pasto|colon",
    "compass_point": "(?:el )?(?:norte|sur|este|oeste)",
    "utc": "universal coordinad[oa]",
    # Requests for creative writing
    "song": "cancion(?:es)?|rap|balada|nana|villancico",
    "text": """cuentos?|historias?|relatos?|fabulas?|poemas?|poesias?|haikus?|sonetos?|oda|versos?
        rimas?|coplas?|dialogo|monologo|ensayo(?= sobre)|redaccion|guion""",
    "doubtful_text": "novela|obra|escena|letra|ensayo",
    "after_doubtful_text": "sobre|de|para|acerca",
    "write": """(?:escrib(?:e|a|as|es|i|ir)|inventa(?:r|te)?|redactar?|imaginar?|cantar?)(?:me|nos)?
        compon(?:er)?(?:me)?""",
    "make": "(?:crear?|generar?|haz|hacer|haces)(?:me|nos)?",
    "ask_for": """(?:cuenta|contar|conta|narra|recita|lee)(?:me|nos)?|cuentas|cuentes|dame|dime
        quiero|quisiera|necesito|gustaria""",
    "could_you": "(?:me )?(?:puedes|podrias|puede|podria|podes)|por favor",
    "not_composing": r"""yo|el|ella|mi|cual|donde|es|busca\w*|encuentra\w*|muestra\w*|descarga\w*
        olvida\w*|borra\w*|elimina\w*|cancela\w*|comparte|anota\w*|compra\w*""",
    "for_whom": "me|nos|le|les",
    "indefinite": "un|una|unos|unas|otr[oa]|algun|alguna|dos|tres",
    "definite": "el|la|los|las|mi|mis",
    "before_text": "porfa|hola|oye|pequen[oa]|breve|bonit[oa]",
    "after_text": "sobre|para|porfa|cort[oa]",
    "about": "sobre",
    "not_a_modifier": "de|del|sobre|para|con|que|este|esta|el|la|los|las|un|una|evento|clase",
    "not_a_text": "",
    "about_writing": "como(?= (?:se|puedo|escrib))|por que|quien|cuando",
    "other_thing": """temporizador|alarma|despertador|recordatorio|correo|enlace|agenda
        calendario|linterna|portapapeles""",
    "other_verb": """(?:recuerda|copia|busca|envia|manda|guarda|anade|agrega)(?:me|se)?(?:l[oae])?
        reproduce|escuchar|abre|despiertame|pon|ponme|enciende|calcula|convierte""",
    "other_question": "que hora|que tiempo",
    "also": "y|luego|despues|tambien",
    "after_also": "me|lo",
    "by_means_of": "y|por|en",
    "before_thing": "una?|mi",
    # Lists
    "list_word": "listas?|listado",
    "before_list_name": "mis?|nuestra|el|la|los|las|una|lista|del?|para|llamada",
    "list_of_titles": "libros?|lecturas?|leer|ver|peliculas?|pelis|juegos",
    "some": "(?:un poco de|algo de|unos|unas)[ ]",
    "one_item": "& (?:medi[oa]|cuarto)|blanco & negro|sal & vinagre",
    "item_determiner": "un|una|unos|unas|el|la|los|las|mi|mis",
    "amount": "de|kilo|gramo|litro|docena|paquete|bolsa|caja|botella|lata|bote|barra",
    "pointing_word": "eso",
    "takes_several": "con|para|entre",
    "task_verb": """
        arreglar|avisar|barrer|buscar|cambiar|cancelar|cocinar|comprar|confirmar|contestar|cortar
        devolver|enviar|escribir|estudiar|firmar|fregar|hacer|imprimir|instalar|invitar|ir|lavar
        leer|limpiar|llamar|llevar|mandar|ordenar|organizar|pagar|pasear|pedir|planchar|poner
        preparar|recoger|regar|renovar|reparar|reservar|responder|revisar|sacar|terminar|tender
        tirar|traer|vaciar|vender|ver|visitar
    """,
    "grocery": """
        aceite|aceituna|agua|aguacate|ajo|arroz|atun|azucar|banana|cafe|carne|cebolla|cereales
        cerveza|champu|chocolate|chorizo|detergente|espinaca|fideo|fresa|frijoles|fruta|galleta
        garbanzo|harina|huevo|jabon|jamon|jitomate|jugo|leche|lechuga|lenteja|limon|limones|maiz
        mantequilla|manzana|mayonesa|mermelada|miel|naranja|palta|pan|panales|papas|pasta|patata
        pepino|pera|pescado|pila|pimienta|pimiento|platano|pollo|queso|refresco|sal|salchicha
        servilleta|sopa|tomate|tortilla|uva|verdura|vinagre|vino|yogur|yogures|zanahoria|zumo
    """,
    # Problems that take some thought
    "quantity": """dos|tres|cuatro|cinco|seis|siete|ocho|nueve|diez|doce|quince|veinte|treinta
        cuarenta|cincuenta|cien|mil|mitad|doble""",
    "step_by_step": r"paso a paso|\bdemuestra",
    # Common words that tell the language
    "telltale": """el|los|las|una|del|al|es|esta|estan|este|cual|cuales|quien|cuando|donde|como
        cuanto|cuanta|cuantos|cuantas|yo|mi|mis|con|por|para|pero|muy|mas|hay|tengo|puedes|quiero
        necesito|pon|ponme|dime|dame|dile|haz|hace|hoy|manana|noche|tarde|tiempo|hora|horas|hola
        gracias|busca|minutos|segundos|alarma|temporizador|recuerdame|despiertame|lista|lo
        eso|esto|sobre|estoy|eres|tienes|cuentame|escribe|explica|explicame|buenos|buenas
        cancion|musica|correo|mensaje|recordatorio|llamada|clima|dia|semana|algo|ahora|todos
        muestrame|muestra|leeme|ensename|hazme|hacer|puede|puedo|podrias|abre|reproduce|recuerda
        comprar|llamar|nuevo|nueva|algun|alguna|tiene|temperatura|cita|enciende|apaga|envia|anade
        agrega|borra|elimina|quita|cancela|sube|baja|llueve|voy|mejor|porque|tambien|nada|ser
        la|un|de|que|en|tu""",
    # Arguments of tools
    "yes": "si",
    "one_thing": "una?",
    "once": "(?:solo )?una (?:sola )?vez|ninguno|nunca",
    "not_a_label": "menos|mas|y|o|antes|despues|cada|medi[oa]|cuarto|pocos|no|manana",
    "a_timer": "temporizador(?:es)?|cronometro|cuenta (?:atras|regresiva)",
    "around_alarm": "el|la|los|las|mis?|alarmas?|despertador(?:es)?|del?",
    "around_level": "al?|en|el|la|un|de|nivel|hasta",
    "to_level": "al?|hasta",
    "level_step": "puntos?|niveles|rayas?",
    "out_of": "sobre",
    "around_page": "modo|pagina|el|la|los|las|mis?|del?|ajustes|configuracion",
    "whole_day": "",
    "lasting": "durante|por",
    "at_time": "a las?",
    "around_here": "aqui|aca|mi|tu|ubicacion|actual|zona|ciudad|fuera|afuera|casa|en",
    "around_contact": "al?|mis?|del?|el|la|con",
    "naming_word": "mi|nuestr[oa]|el|la|de|es|se|llama|nombre",
    "number_label": "movil|celular|cel|fijo|casa|trabajo|oficina",
    "before_message": "(?:diciendo(?:le)? )?que |diciendo(?:le)?[ ]",
    "not_a_name": """yo|el|ella|nosotros|te|hola|si|gracias|perdon|buenos|buenas|feliz|besos|ya
        estoy|voy|llego|vale|cancela""",
    "any_event": "citas?|reunion(?:es)?|eventos?",
    "upcoming": "proxim[oa]s?|pronto|(?:los )?proximos dias",
    "later_than": "despues del?",
    "sooner_than": "antes del?",
    "before_span": "en|durante|para|de|los|las|(?:el )?mes de",
    "whole_year": "este ano",
    "coming": "proxim[oa]s|siguientes",
    "around_app": "app|aplicacion|el|la|los|las|mis?|de",
    "please": "porfa|porfavor",
    "any_music": "musica|cancion|canciones|algo",
    "before_music": "de|la|mi|una|un|poco|algo|alguna|pon|ponme|reproduce",
    "on_player": "en|con",
    "common_verb": "gusta|gustan|encanta|vivo|trabajo|llama|llamo|prefiero",
    # Text as it was typed
    "empty_word": """el|la|los|las|un|una|del|de|yo|me|mi|mis|tu|tus|su|sus|usuario|es|soy|está
        estoy|tengo|tiene|que|qué|quién|cuál|dónde|esto|eso|y|o|a|al|en|sobre|para|por|con|lo|se
        dije|hablamos|olvida|olvidar|recuerda|memoria|acerca|conversación""",
    "for_label": "para",
    "subject": "asunto",
    "into_unit": "en|a",
    "in_place": "en",
    "place_time": "",
    "from_place": "de",
    "to_place": "a|en",
    "present_time": "ahora",
    "day_after_time": "hoy|ma[nñ]ana",
    "before_forecast_day": "est[ae]|el|la|para",
    "forecast_day": "hoy|noche|tarde|(?:pasado )?ma[nñ]ana|(?:fin de )?semana|finde",
    "after_forecast_day": "que viene|por la (?:ma[nñ]ana|tarde|noche)",
    "before_event_day": "el|a las?|est[ae]|dentro de|cada|todos los|pr[oó]ximo",
    "event_day": "hoy|(?:pasado )?ma[nñ]ana|noche",
    "month_before_day": "",
    # Routing
    "negation": r"""no hace falta|no (?:es necesario|necesito|quiero)
        (?:deja|para)r? de(?= (?:llamar|marcar|enviar|mandar|escribir))
        no(?= (?:(?:me|le|les|lo|la|se) )*(?:\w{2,}(?:gas|[^aeiou]es|ies|ees)|abras|anadas)\b)""",
    "do_not_forget": "(?:que )?no (?:me |te |se me |se te )?(?:dejes |debo |quiero )?olvid\\w+",
    "condition": """si|a menos que|en cuanto|en caso de|siempre que|nunca|cuando (?:llegue|salga)
        llamar?[mt]e""",
    "qualifying": "excepto|salvo|hasta|sin|cada|todos los dias|dos veces",
    "mere_politeness": "si (?:puedes|puede|pudieras|es posible|no te importa|eres tan amable)",
    "to_search": r"busca\w*|encuentra|investiga|google\w*|wiki\w*|web|internet|dime|dame",
    "i_must": "tengo que|debo",
    "other_day": """esta noche|fin(?:es)? de semana|(?:semana|mes|ano) (?:que viene|pasad[oa])
        proxim[oa] (?:semana|mes|ano)""",
    "dangling": "el|la|los|las|un|una|mi|mis|de|del|para|cada|este|esta|y|a|al",
    "pointer": """es[oea]|est[oea]|aquello|lo|la|le|les|ell[oa]s?|alli|ahi|algo|lo mismo
        (?:todos )?(?:los|est?os) ingredientes""",
}

_BELOW_THIRTY = """cero un|uno|una dos tres cuatro cinco seis siete ocho nueve diez once doce trece
    catorce quince dieciseis diecisiete dieciocho diecinueve veinte veintiun|veintiuno|veintiuna
    veintidos veintitres veinticuatro veinticinco veintiseis veintisiete veintiocho veintinueve"""
_HUNDREDS = "doscient trescient cuatrocient quinient seiscient setecient ochocient novecient"
_MONTHS = """enero|ene febrero|feb marzo|mar abril|abr mayo|may junio|jun julio|jul agosto|ago
    septiembre|setiembre|sept|sep octubre|oct noviembre|nov diciembre|dic"""
# "Las doce de la mañana" is noon.
_AT_NOON = r"(?<=12 de la )|(?<=12:\d\d de la )|(?<=12 y media de la )|(?<=12 y cuarto de la )"
_TABLES: dict[str, dict[Any, str]] = {
    "number": numbered(0, _BELOW_THIRTY)
    | numbered(30, "treinta cuarenta cincuenta sesenta setenta ochenta noventa", 10)
    | {value: f"{stem}os|{stem}as" for value, stem in numbered(200, _HUNDREDS, 100).items()},
    "scale": {10**6: "millon|millones", 1000: "mil", 100: "cien|ciento"},
    # "Cuarto" is left to the clock.
    "ordinal": numbered(
        1, "primero|primer|primera segundo|segunda tercero|tercer|tercera cuarta quinto|quinta"
    ),
    "fraction": {3: "tercio|tercios", 4: "cuarto|cuartos", 5: "quintos", 8: "octavo|octavos"},
    "weekday": numbered(0, "lunes martes miercoles jueves viernes sabado domingo"),
    "weekday_short": numbered(0, "lun mar mie jue vie sab dom"),
    "month": numbered(1, _MONTHS),
    "seconds": {
        1: "segundo|segundos|seg|segs",
        60: "minuto|minutos|minutito|minutitos",
        3600: "hora|horas|hs|horita|horitas",
        86400: "d|dia|dias",
        604800: "semana|semanas",
    },
    # The grammar adds the s of "meses".
    "period": {"day": "dia", "week": "semana", "month": "mes|mese", "year": "ano"},
    "interval": {
        "hour": "hora",
        "day": "dia",
        "week": "semana",
        "month": "mes|mese",
        "year": "ano",
    },
    "month_or_number": {},
    # With no article, "mañana" is tomorrow.
    "part": {
        "morning": rf"""(?!{_AT_NOON})(?:(?<=\bla )|(?<=esta )|(?<=cada ))manana|manana(?=s\b)
            madrugada""",
        "afternoon": rf"""(?<!mas )(?<!muy )(?<!llego )(?<!llegar )tarde|(?:{_AT_NOON})manana
            (?:(?<=\d del )|(?<=media del )|(?<=cuarto del ))mediodia""",
        "evening": "atardecer|anochecer",
        "night": "(?<!media )noche",
    },
    "shorthand": {"ayer noche": "anoche"},
    "nearby_day": {
        -2: "anteayer|antier|antes de ayer",
        -1: "ayer",
        0: "hoy(?: mismo)?|ahora(?: mismo)?|ahorita|dia de hoy",
        1: r"(?<!\bla )(?<!esta )manana",
        2: "pasado manana",
    },
    "feast": {
        (12, 24): "nochebuena",
        (12, 25): "(?:proxima )?navidad(?:es)?",
        (12, 28): "(?:los )?santos inocentes",
        (12, 31): "nochevieja|fin de ano",
        (1, 1): "ano nuevo",
        (1, 6): "(?:los )?reyes(?: magos)?",
        (2, 14): "san valentin|dia de los enamorados",
        (5, 1): "dia del trabaj(?:o|ador)",
        (6, 24): "dia de san juan",
        (10, 12): "dia de la hispanidad",
        (10, 31): "halloween",
        (11, 1): "todos los santos",
        (11, 2): "dia de (?:los )?(?:muertos|difuntos)",
        (11, 3, 4): "accion de gracias",
        -47: "martes de carnaval",
        -46: "miercoles de ceniza",
        -7: "domingo de ramos",
        -3: "jueves santo",
        -2: "viernes santo",
        0: "(?:domingo de )?pascua|domingo de resurreccion",
        1: "lunes de pascua",
        49: "pentecostes",
    },
    "which_weekday": {
        "this": "este",
        "last": "pasado|ultimo",
        "next": "(?:este )?proximo|que viene|siguiente",
        "week_later": "en 8",
        "fortnight_later": "en 15",
    },
    "operation": {
        "...": "sumar? X y Y|suma de X y Y|total de X y Y",
        "mean(...)": "promedio de X y Y|media de X y Y|promedio entre X y Y|media entre X y Y",
        "X + Y": "suma(?: de)? X mas Y|aumentar? X en Y",
        "Y + X": "sumar? X a Y|sumale X a Y",
        "X - Y": "X con(?: 1)? Y ?de descuento|resta(?: de)? X menos Y",
        "Y - X": """restar? X a Y|restar? X de Y|restale X a Y|quitale X a Y
            X ?de descuento sobre Y|X ?de descuento en Y""",
        "abs(X - Y)": "diferencia entre X y Y",
        "X * Y": "multiplicar? X por Y|producto de X y Y|producto de X por Y",
        "X mod Y": "resto de X entre Y|resto de dividir X entre Y",
        "X / Y": "divide X entre Y|divide X por Y|dividir X entre Y|dividir X por Y",
        "X of Y": "X ?de propina sobre Y|X ?de propina de Y|(?:1 )?propina del? X ?sobre Y",
        "X / Y * 100": "que % de Y es X|que % es X de Y",
        "2 * X": "doble de X",
        "3 * X": "triple de X",
    },
    "choice": {
        "walk": "a pie|andando|caminando",
        "bike": "(?:en )?bici(?:cleta)?",
        "drive": "(?:en )?(?:coche|carro|auto)|conduciendo|manejando",
        "transit": "(?:en )?(?:autobus|bus|metro|tren|colectivo|transporte publico)",
    },
    "usual_list": {
        "shopping": """(?:la )?compras?|super(?:mercado)?|mandado|mercado|comestibles
            (?:cosas )?(?:que|por|para) comprar|comprar""",
        "to-do": "tareas?(?: pendientes)?|pendientes|quehaceres|(?:cosas )?(?:que|por) hacer",
        "notes": "notas?|apuntes",
    },
    "no_item": {"all": "todo|todas|listas", "none": "nada", "last": "(?:el |lo )?ultimo"},
    "weather_topic": {
        "rain": r"lluvi\w+|lluev\w+|llov\w+|paraguas|impermeable|chubascos?",
        "snow": r"niev[ea]|neva(?:r|ra|ndo|das?)",
        "wind": "vientos?|ventoso",
        "humidity": "humed(?:ad|o)",
        "uv": "uv|(?:protector|crema) solar|bloqueador",
        "daylight": r"amanece\w*|anochece\w*|atardece\w*|(?:sale|pone) el sol|puesta del? sol",
        "any": "tiempo|clima|pronostico|temperaturas?|calor|frio|grados",
    },
    "day_group": {
        (0, 4): """entre semana
            dias? (?:de (?:la )?semana|entre semana|laborab?les?|habiles)""",
        (5, 6): "fin(?:es)? de semana|findes?",
    },
    "zone": {
        "America/Los_Angeles": "costa oeste|pacifico",
        "America/New_York": "costa este",
        "Europe/Madrid": "peninsular|peninsula|espanola|cataluna|galicia|andalucia|pais vasco",
        "Europe/Paris": "europa central",
    },
    "relative": {
        "mother": "mama|madre|mami",
        "father": "papa|padre",
        "grandmother": "abuela|abuelita",
        "grandfather": "abuelo|abuelito",
    },
    "which_alarm": {"all": "tod[oa]s|ambas", "next": "proxim[oa]|siguiente|esta"},
    "level": {
        "up": "mas(?: (?:alto|fuerte))?|sube|subir|aumentar?",
        "down": "menos|mas bajo|bajar?|disminuye|reduce",
        "mute": "silencio|silenciar?|mudo",
        "unmute": "reactivar?",
        "max": "maximo|tope",
        "min": "minimo",
        "half": "mitad|la mitad|medio",
        "auto": "automatico|adaptable",
    },
    "stream": {
        "music": "volumen|multimedia|musica|sonido|altavoz|altavoces",
        "ring": "timbre|tono(?: de llamada)?",
        "alarm": "alarmas?|despertador",
        "notification": "notificacion(?:es)?",
        "call": "llamadas?",
    },
    "settings_page": {
        "airplane": "avion|vuelo",
        "do not disturb": "no molestar",
        "mobile data": "datos(?: moviles)?",
        "hotspot": "punto acceso|zona wi ?fi|compartir internet",
        "location": "ubicacion|localizacion",
        "battery saver": "ahorro (?:bateria|energia)",
        "dark theme": "(?:tema )?oscuro",
        "rotation": "rotacion(?: (?:automatica|pantalla))?|giro automatico",
        "battery": "bateria",
        "display": "pantalla|brillo",
        "sound": "sonidos?",
        "date": "fecha(?: y hora)?|hora",
        "storage": "almacenamiento",
    },
    "app_kind": {
        "browser": "navegador",
        "calculator": "calculadora",
        "calendar": "calendario|agenda",
        "camera": "camara",
        "clock": "reloj|alarma|alarmas",
        "contacts": "contactos",
        "files": "archivos",
        "gallery": "galeria|fotos",
        "mail": "correo|correo electronico",
        "map": "mapa|mapas",
        "messages": "mensajes",
        "music": "musica",
        "phone": "telefono",
        "settings": "ajustes|configuracion",
        "weather": "tiempo|clima",
        "notes": "notas",
    },
}

LEXICON = Lexicon(
    *gathered(_WORDS, _TABLES, times, replies, documents, messaging, pictures, things),
    weekday_labels="lun mar mié jue vie sáb dom",
    month_labels="ene feb mar abr may jun jul ago sep oct nov dic",
    decimal_mark=",",
    day_first=True,
    plural_from_two=False,
    clock="{hour12}:{minute:02} {half}",
    ocr_data="spa",
    letters=r"[ñ¿¡áíóú]|\b[Qq]ué\b|é\w+ame\b",
    name="Español",
    english_name="Spanish",
    summary_order="Resume el texto anterior en dos frases, en español.",
    answer_aside="(Responde en español.)",
    answer_request="Respóndeme en español, por favor.",
    endings="[ao]s?|ar|ad|or|[aeo]l|cion",
)
