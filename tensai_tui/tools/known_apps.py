"""What people call the apps that Android knows only by their package."""

from tensai_tui.text import words

# Apps that their package does not name plainly: the label, then other names.
KNOWN = {
    "com.amazon.avod.thirdpartyclient": "Prime Video, Amazon Prime",
    "com.amazon.mp3": "Amazon Music",
    "com.amazon.mShop.android.shopping": "Amazon",
    "com.android.chrome": "Chrome, Google Chrome",
    "com.android.vending": "Play Store, Google Play, Google Play Store",
    "com.facebook.katana": "Facebook, FB",
    "com.facebook.orca": "Messenger, Facebook Messenger",
    "com.fsck.k9": "K-9 Mail",
    "com.google.android.GoogleCamera": "Google Camera, Pixel Camera",
    "com.google.android.apps.bard": "Gemini",
    "com.google.android.apps.chromecast.app": "Google Home",
    "com.google.android.apps.docs": "Google Drive, Drive",
    "com.google.android.apps.docs.editors.docs": "Google Docs, Docs",
    "com.google.android.apps.maps": "Google Maps, Maps",
    "com.google.android.apps.nbu.files": "Files by Google, Google Files",
    "com.google.android.apps.tachyon": "Google Meet, Meet",
    "com.google.android.apps.translate": "Google Translate, Google Traduction, Traduction",
    "com.google.android.apps.walletnfcrel": "Google Wallet, Wallet, Google Pay",
    "com.google.android.apps.youtube.music": "YouTube Music, YT Music",
    "com.google.android.calendar": "Google Calendar, Google Agenda",
    "com.google.android.gm": "Gmail",
    "com.google.android.googlequicksearchbox": "Google",
    "com.google.android.youtube": "YouTube, YT",
    "com.instagram.android": "Instagram, Insta",
    "com.instagram.barcelona": "Threads",
    "com.microsoft.emmx": "Edge, Microsoft Edge",
    "com.netflix.mediaclient": "Netflix",
    "com.reddit.frontpage": "Reddit",
    "com.sec.android.app.sbrowser": "Samsung Internet",
    "com.snapchat.android": "Snapchat, Snap",
    "com.spotify.music": "Spotify",
    "com.ss.android.ugc.trill": "TikTok",
    "com.twitter.android": "X, Twitter",
    "com.ubercab": "Uber",
    "com.ubercab.eats": "Uber Eats",
    "com.vsct.vsc.mobile.horaireetresa.android": "SNCF Connect, SNCF",
    "com.whatsapp": "WhatsApp",
    "com.whatsapp.w4b": "WhatsApp Business",
    "com.zhiliaoapp.musically": "TikTok",
    "org.fdroid.fdroid": "F-Droid",
    "org.telegram.messenger": "Telegram",
    "org.thoughtcrime.securesms": "Signal",
    "xyz.blueskyweb.app": "Bluesky",
}

# For each kind of app in the lexicons: the parts of packages that show one, and the action or
# category that opens the user's default.
KINDS = {
    "browser": ("browser sbrowser chrome firefox", "APP_BROWSER"),
    "calculator": ("calculator calculator2 popupcalculator", "APP_CALCULATOR"),
    "calendar": ("calendar etar", "APP_CALENDAR"),
    "camera": ("camera camera2 googlecamera opencamera", "android.media.action.STILL_IMAGE_CAMERA"),
    "clock": ("clock deskclock clockpackage", "android.intent.action.SHOW_ALARMS"),
    "contacts": ("contacts", "APP_CONTACTS"),
    "files": ("files myfiles documentsui fileexplorer", "APP_FILES"),
    "gallery": ("gallery gallery3d photos", "APP_GALLERY"),
    "mail": ("gm email mail outlook k9", "APP_EMAIL"),
    "map": ("maps osmand organicmaps", "APP_MAPS"),
    "messages": ("messaging mms", "APP_MESSAGING"),
    "music": ("music deezer", "APP_MUSIC"),
    "phone": ("dialer", "android.intent.action.DIAL"),
    "settings": ("settings", "android.settings.SETTINGS"),
    "weather": ("weather weather2 meteo", "APP_WEATHER"),
    "notes": ("notes keep", ""),
}

_COMMON_PARTS = frozenset(words("com org net fr de io android google apps app mobile sec samsung"))


def own_parts(package: str) -> list[str]:
    return [part for part in words(package) if part not in _COMMON_PARTS]


def label(package: str) -> str:
    """The best name at hand. Given back as a name, it finds the same app."""
    if package in KNOWN:
        return KNOWN[package].partition(",")[0]
    return " ".join(dict.fromkeys(own_parts(package))).title() or package
