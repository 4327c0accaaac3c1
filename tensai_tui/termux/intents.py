"""Opening other apps with `am start`."""

import re
from urllib.parse import quote, urlsplit

from tensai_tui.i18n import _
from tensai_tui.termux import system
from tensai_tui.termux.process import Finished, TermuxError, command_failed, run
from tensai_tui.text import shorten

SECONDS = 15.0
URL_LENGTH = 4000
_URL_PUNCTUATION = "%/?#[]@!$&'()*+,;=:"
_NO_WINDOW = r"\.(?:SKIP_UI\0true|SNOOZE_ALARM|DISMISS_TIMER)(?:\0|$)"


def shows_window(arguments: list[str]) -> bool:
    """Whether this start puts another app in front of Termux."""
    return not re.search(_NO_WINDOW, "\0".join(arguments))


async def start(arguments: list[str], *, covered: bool = False) -> None:
    """Ask Android to start an activity. It may still drop the request, and never says so.

    `arguments` are flags with their values: `am` reads a bare word as any intent at all.
    `covered` says that another app has just been put in front of Termux.
    """
    # This flag fails even with Termux in front, so it is only right where Termux may not be.
    check = ["--check-draw-over-apps-permission"] if covered or system.over_ssh() else []
    done = await run(["am", "start", *check, *arguments], timeout=SECONDS)
    if done.code:
        raise _failure(done)


def _failure(done: Finished) -> TermuxError:
    stderr = done.stderr
    # The usage text, which follows any bad flag, names the permission too.
    if re.search(r'(?m)^Error: .*"Display over other apps"', stderr):
        problem = _(
            "Over SSH, Android does not let Termux open apps. On the phone, allow Settings > "
            "Apps > Termux > Display over other apps."
        )
        if not system.over_ssh():
            problem = _(
                "Not done: Android drops this while another app covers Termux. Tap Open again, "
                "or ask again. To avoid it, allow Settings > Apps > Termux > Display over other "
                "apps."
            )
        return TermuxError(problem, code="background")
    if "unable to resolve Intent" in stderr or "Error type 3" in stderr:
        problem = _("No app on this phone can open this. Install or enable one, then try again.")
        return TermuxError(problem, code="no_app")
    if "SecurityException" in stderr:
        if system.build() == "play":
            from tensai_tui.termux.api import play_build_error

            return play_build_error()
        if "SET_ALARM" in stderr:
            problem = _("This Termux may not set alarms or timers. Update it to 0.118.2 or later.")
        else:
            problem = _("Android does not let Termux open this app. Open it yourself.")
        return TermuxError(problem, code="permission")
    return command_failed("am", done.reason)


def web_address(text: str) -> str:
    """`text` as the http or https URL that would be opened, with nothing hidden in it."""
    if len(text) > URL_LENGTH:
        problem = _("This address is too long: the limit is {limit} characters.")
        raise TermuxError(problem.format(limit=URL_LENGTH), code="bad_url")
    url = text.strip().removeprefix("<").removesuffix(">")
    if re.match(r"(?:[\w-]+\.)+[\w-]{2,}(?::\d+)?(?:[/?#]|$)", url):
        url = "https://" + url
    problem = _("{url} is not a web address. Only http and https links can be opened.")
    refusal = TermuxError(problem.format(url=shorten(text, 80)), code="bad_url")
    match = re.fullmatch(r"(?i)(https?)://([^/?#\\\s@]+)([/?#].*)?", url, re.ASCII)
    if not match:
        raise refusal
    scheme, host, rest = match.groups("")
    try:
        # Punycode shows a look-alike letter for what it is. Android matches lower case only.
        host = host.lower().encode("idna").decode()
        url = f"{scheme.lower()}://{host}{quote(rest, safe=_URL_PUNCTUATION)}"
        urlsplit(url).port  # noqa: B018 (it raises on a bad port)
    except ValueError:
        raise refusal from None
    if not re.fullmatch(r"(?:[\w.-]+|\[[\da-f:.]+\])(?::\d+)?", host):
        raise refusal
    return url


def view(url: str) -> list[str]:
    """The arguments that open a web address."""
    return ["-a", "android.intent.action.VIEW", "-d", web_address(url)]
