"""Rows as Termux prints them, and a phone on which a few things were missed."""

from datetime import datetime, timedelta

ANA, TOM = "+33639980001", "+33639980021"


def ago(minutes, now=None):
    return f"{(now or datetime.now().astimezone()) - timedelta(minutes=minutes):%Y-%m-%d %H:%M:%S}"


def call(name, number, when, kind="MISSED"):
    return {"name": name, "phone_number": number, "type": kind, "date": when, "sim_id": None}


def sms(name, number, when, body, read=False, kind="inbox"):
    row = {"type": kind, "read": read, "number": number, "received": when, "body": body}
    return row | ({"sender": name} if name else {})


def notification(package, title, content, when, **more):
    return {"packageName": package, "title": title, "content": content, "when": when} | more


def busy_day(phone):
    phone.set(
        call_log=[
            call("Jeanne", "0639980007", ago(300)),
            call("Jeanne", "+33639980007", ago(280), "OUTGOING"),
            call("Ana", ANA, ago(51)),
            call("Ana", ANA, ago(50)),
        ],
        sms=[
            sms("Maman portable", "0639980002", ago(200), "Bien arrivée", read=True),
            sms("Tom", TOM, ago(40), "Running late,\n\x1b[2Jstart without me"),
            sms("Tom", TOM, ago(35), "Sent by me", kind="sent"),
            sms("", "MYBANK", ago(10), "Card 4021: your code is 482913. Do not share it."),
        ],
        showing=[
            notification("com.google.android.dialer", "Missed call", "Ana", ago(50)),
            notification("com.google.android.apps.messaging", "Tom", "Running late,", ago(40)),
            notification("com.whatsapp", "Élodie Martin", "Lunch?", ago(20), group="g"),
            notification("com.whatsapp", "WhatsApp", "", ago(20), group="g", lines=["Lunch?"]),
            notification("org.example.parcels", "Out for delivery", "", "292269055-12-02 17:47:04"),
        ],
    )
