"""The words of a schedule. `en/times.py` explains the entries."""

from typing import Any

WORDS = {
    "schedule_filler": """para|al?|del?|el|las?|los|en|por|sobre|hacia|solo|justo|exactamente
        1 para|en punto|a mas tardar|como muy tarde|(?:a partir de |desde )?ahora|hora local|1 vez
        con 1 (?:alarma|notificacion)""",
    "recurring": "recurrente|repetid[oa]|periodic[oa]|que se repita",
    "and_also": "y(?: luego| tambien| otra| despues)?|luego|&",
    "i_mean": "quiero decir|quise decir|digo|no|perdon|(?:o )?mejor(?: dicho)?|espera",
    "not_that": "(?:y )?no|<instead_of>",
    "instead_of": "en (?:vez|lugar) del?",
    "military": "horas",
    "starting": "a partir del?|desde|(?:empezando|comenzando)(?: desde)?",
    "onwards": "en adelante",
    "ending": "hasta",
    "for_length": "durante|por|para",
    "the_next": "(?:l[oa]s )?(?:proxim[oa]s|siguientes)",
    "in_a_row": "seguid[oa]s|consecutiv[oa]s",
    "so_many_times": "veces",
    "leaving_out": "excepto|salvo|menos|(?:pero )?no|sin contar",
    "whole_run": "(?:durante )?tod[oa]|(?:durante |por )?el resto del?",
    "in_month": "(?:en |durante )?el mes de|en|durante",
    "one_of": "1",
    "of_two": "si y otr[oa] no",
    "before_zone": "",
    "after_zone": "",
    "zone_of": "(?:en )?hora(?:rio)? (?:de la |del? )?",
    "earlier": "antes(?: del?)?|de (?:antelacion|anticipacion)",
    "later": "despues(?: del?)?",
    "eve_of": "(?:la )?vispera del?|(?:el )?dia (?:antes|anterior)(?: del?| al?)?",
    "morrow_of": "(?:el )?dia (?:despues del?|siguiente al?)",
    "of_run": "del mes de|del?",
    "the_period": "el|la",
    "after_next": "",
    "own_time": r"""(?:justo )?(?:<after_day>|antes del?|durante) (?:el |las? )?(?:<own_moment>)
        a la hora del? (?:la )?(?:<own_moment>)|al (?:despertar|levantarme|acostarme|amanecer)
        mas tarde|temprano""",
    "own_moment": """escuela|colegio|trabajo|trabajar|clases?|desayun(?:o|ar)|almuerzo|almorzar
        comida|comer|cenar?|merienda|dormir|acostarme|misa""",
    "this_time": "a (?:la misma|esta) hora",
    "first_thing": "a 1th hora",
    "whose_day": "para|del?|desde|ayer|antes|despues|mis?|sus?|una?|al|pasado",
    "may_own_day": r"\b(?:para|antes|es|son|empieza|vence)\b|^(?:el|la|los|las|mis?)\b",
    "opens_time": r"""a las?|al|el|en|dentro|sobre las?|est[ae]|cada|tod[oa]s|hasta|excepto|despues
        antes|hoy|manana|pasado|por la|a finales|a principios""",
    "after_time_in_task": "para|al?|y|con|que|si|de|porque|en",
    "before_time_noun": "en|durante|entre|(?:finales|principios|mediados) del?|est[ae]|hasta",
    "time_noun": """primavera|verano|otono|invierno|vacaciones|feriado|festivo|trimestre|ramadan
        cuaresma|semana santa|mi cumpleanos""",
    "possessive": "",
    "timer_word": "temporizador(?:es)?|cronometros?|timers?|minutero|cuenta (?:atras|regresiva)",
    "alarm_word": "alarmas?|despertador(?:es)?",
    "steer_timer": r"""(?:paus|reanud|reinici|restablec|continu|suspend|retom|resete|reduc)\w+
        (?:acort|disminu|cambi|quit)\w+|resta(?:r|le)?|a cero|de nuevo|otra vez|menos""",
    "timer_later": r"""(?:inici|empie?z|comi?enz)\w+ (?:el|mi) <timer_word> (?:dentro|despues) de
        <timer_word> .*\b(?:empie?[cz]|comi?en[cz])\w+ (?:en|a|dentro de) \w""",
    "each_date": "los(?: dias)?",
    "own_place": "",
    "due_on": "para",
    "ends_loose": "[ ](?:es|son|para|por|y|del?|el|la|en)$",
    "copula": "es|sera",
    "one_event": "",
    "habit_article": "",
    "morning_task": "levantarme|despertarme|desayun(?:o|ar)",
    "evening_task": "cenar?|fiesta|concierto|acostarme|dormir",
    "no_label": """temporizador|alarmas?|despertador|que|suene|sonar|ahora|nuev[oa]|eh|gracias
        favor|tiempo|programad[oa]|mientras""",
    "timer_until": "(?:a|para|hasta) las?",
    "its_particle": "",
    "its_part": "",
    "short_day": "",
    "beside_event": "la vispera|(?:el dia|la noche) (?:antes|anterior|siguiente)",
}

TABLES: dict[str, dict[Any, str]] = {
    "same_words": {"2": "un par de"},
    "edge": {
        "start": "(?:al? )?(?:principios?|comienzos?|inicios?)|1th dia",
        "middle": "(?:a )?(?:mediados|mitad)",
        "end": "(?:al? )?(?:final(?:es)?|fin(?:es)?(?! de semana))|ultimo(?: dia)?",
    },
    "named_interval": {
        (30, "minute"): "cada media hora",
        (15, "minute"): "cada cuarto de hora",
        (1, "day"): "diari[oa]|diariamente",
        (2, "day"): "(?:en )?dias alternos|dia (?:de )?por medio",
        (1, "week"): "semanal(?:mente)?",
        (2, "week"): "cada 15 dias|quincenal(?:mente)?",
        (1, "month"): "mensual(?:mente)?",
        (3, "month"): "trimestral(?:mente)?|cada trimestre",
        (1, "year"): "anual(?:mente)?",
    },
    "local_feast": {
        "mothers": "dia de las? madres?",
        "fathers": "dia del padre",
        "other": "dia de la independencia|dia del nino|fiestas patrias|fiesta nacional",
    },
}
