"""Every setting, declared once. Validation, screens, `tensai config` and the docs follow."""

import re
from contextlib import suppress
from typing import Any, NamedTuple

from tensai_tui.errors import UsageError, did_you_mean
from tensai_tui.i18n import LANGUAGES, N_, _
from tensai_tui.text import estimate_tokens, shorten

INSTRUCTION_TOKENS = 300
#: In a saved prompt, the place of the words that come with it.
INPUT = "{input}"


class SettingsError(UsageError):
    code = "bad_settings"


class Option(NamedTuple):
    key: str
    default: Any
    title: str
    help: str
    choices: tuple[str, ...] = ()
    bounds: tuple[int, int] | None = None
    names_tools: bool = False
    #: A table of texts that may hold keys, and so is never shown.
    is_secret: bool = False

    @property
    def is_auto_or_number(self) -> bool:
        return bool(self.bounds) and self.default == "auto"


# fmt: off
OPTIONS = {option.key: option for option in (
    Option("model", "", N_("Model"), N_("The name of the model that answers.")),
    Option("language", "auto", N_("Language"),
           N_("The language of the interface. auto follows the phone."), ("auto", *LANGUAGES)),
    Option("theme", "dark", N_("Theme"), N_("The colours of the interface."), ("dark", "light")),
    Option("mouse", True, N_("Taps and swipes"),
           N_("Off, a tap only raises the keyboard and a swipe sends Up and Down.")),
    Option("instructions", "", N_("Your instructions"),
           N_("Told to the model in every chat. At most 300 tokens.")),
    Option("tools.local", True, N_("On this phone"), N_("No network and no permission.")),
    Option("tools.phone", True, N_("Phone actions"),
           N_("Opens other apps; reads contacts, calendar files and your position.")),
    Option("tools.internet", False, N_("Internet"),
           N_("Search, web pages, weather, Wikipedia and remote models.")),
    Option("tools.custom", True, N_("Your tools"),
           N_("The scripts and MCP servers that you add. tensai cannot see what they send.")),
    Option("tools.instant", True, N_("Plain requests act at once"),
           N_("Off, every message goes to the model, even \"timer 10 min\".")),
    Option("tools.disabled", [], N_("Tools switched off"),
           N_("Tools that are never offered or run."), names_tools=True),
    Option("tools.ask_first", [], N_("Tools that ask first"),
           N_("Tools that wait for Allow before they run."), names_tools=True),
    Option("chat.thinking", False, N_("Thinking"),
           N_("Let a model that can think do so before it answers.")),
    Option("chat.style", "balanced", N_("Response style"), N_("How much replies vary."),
           ("precise", "balanced", "creative")),
    Option("chat.temperature", "auto", N_("Temperature"),
           N_("0 is the most precise. auto follows the response style."), bounds=(0, 2)),
    Option("chat.max_tokens", 768, N_("Maximum reply length"), N_("In tokens."),
           bounds=(1, 32768)),
    Option("documents.passage_tokens", 500, N_("Passages for each message"),
           N_("How much of a long document the model reads, in tokens. More is slower."),
           bounds=(150, 32768)),
    Option("search.provider", "duckduckgo", N_("Search provider"),
           N_("Where searches go. Brave and Tavily need a key."),
           ("duckduckgo", "brave", "tavily")),
    Option("search.user_agent", "", N_("User agent"),
           N_("Sent to DuckDuckGo and to web pages in place of tensai's own.")),
    Option("search.contact", "", N_("Contact for Wikipedia"),
           N_("An address of yours. Wikipedia counts requests by contact.")),
    Option("weather.units", "metric", N_("Weather units"),
           N_("metric is °C, km/h and mm; imperial is °F, mph and inches."),
           ("metric", "imperial")),
    Option("messages.app", "sms", N_("Usual messaging app"),
           N_("Where a message opens when you name no app."),
           ("sms", "whatsapp", "telegram", "signal")),
    Option("messages.country_code", "", N_("Country code"),
           N_("Such as +33, for WhatsApp and Telegram when a number has none. Empty: ask.")),
    Option("calendar.paths", [], N_("Calendar files"), N_(".ics files, or folders of them.")),
    Option("reminders.ring", True, N_("Clock rings for reminders"),
           N_("A reminder due within 24 hours also gets an alarm, which is never late.")),
    Option("times.morning", "09:00", N_("Morning"),
           N_("The hour of a reminder for the morning, or for a day with no time.")),
    Option("times.afternoon", "14:00", N_("Afternoon"), N_("The hour for the afternoon.")),
    Option("times.evening", "18:00", N_("Evening"), N_("The hour for the evening.")),
    Option("times.night", "20:00", N_("Night"), N_("The hour for tonight.")),
    Option("voice.listen", False, N_("Dictation"),
           N_("Android's recogniser may send what you say over the network, even with Internet "
              "off.")),
    Option("voice.speak", False, N_("Reading aloud"),
           N_("Android's voices may send each reply over the network, even with Internet off.")),
    Option("engine.context", 0, N_("Context size"),
           N_("In tokens. 0 picks what fits in memory."), bounds=(0, 262144)),
    Option("engine.threads", 0, N_("Threads"), N_("0 uses the big cores."), bounds=(0, 64)),
    Option("engine.flash_attention", "auto", N_("Flash attention"),
           N_("tensai bench --tune finds the faster choice."), ("auto", "on", "off")),
    Option("engine.cache_type", "f16", N_("Cache type"),
           N_("q8_0 halves the memory that the context takes."), ("f16", "q8_0")),
    Option("engine.idle_minutes", 15, N_("Keep the model loaded"),
           N_("Minutes without a request before the model is unloaded."), bounds=(1, 1440)),
    Option("engine.notifications", True, N_("Notifications"),
           N_("Show that the model is loading or loaded.")),
    Option("engine.wake_lock", False, N_("Wake lock"),
           N_("Stay awake while answering. Releasing it also drops your own wake lock.")),
)}

MODEL_OPTIONS = {option.key: option for option in (
    Option("path", "", N_("File"), N_("The GGUF file.")),
    Option("source", "", N_("Source"),
           N_("The repository that tensai downloaded it from. Empty for a file of yours.")),
    Option("url", "", N_("Server"), N_("The address of an OpenAI-compatible server.")),
    Option("remote_model", "", N_("Name on the server"), N_("Which of its models to ask for.")),
    Option("tools", "auto", N_("Tools"),
           N_("auto follows the model's template; generic uses tensai's own tool prompt."),
           ("auto", "generic", "off")),
    Option("template", "", N_("Chat template"), N_("A Jinja file to use in place of its own.")),
    Option("context", 0, N_("Context size"), N_("In tokens. 0 follows engine.context."),
           bounds=(0, 262144)),
    Option("projector", "", N_("Projector"), N_("The GGUF file with which a local model sees.")),
    Option("pictures", False, N_("Send pictures"), N_("Whether its server is sent pictures.")),
    Option("load_anyway", False, N_("Load anyway"), N_("Load it even if it should not fit.")),
)}

PROMPT_OPTIONS = {option.key: option for option in (
    Option("prompt", "", N_("Saved prompt"),
           N_("The message that /NAME sends. Your words take the place of {input}.")),
)}

_ASK_FIRST = Option("ask_first", True, N_("Ask first"), N_("Wait for Allow before each call."))

SCRIPT_OPTIONS = {option.key: option for option in (
    Option("command", [], N_("Command"), N_("The program and its fixed arguments. No shell.")),
    Option("description", "", N_("Description"), N_("What it does. The model reads this.")),
    Option("arguments", {}, N_("Arguments"),
           N_("For each, a description or a table of JSON Schema.")),
    _ASK_FIRST,
    Option("say", [], N_("Ways of asking"),
           N_("Messages that run it with no model. {name} stands for an argument.")),
)}

SERVER_OPTIONS = {option.key: option for option in (
    Option("command", [], N_("Command"), N_("The program that starts the server. No shell.")),
    Option("url", "", N_("Address"),
           N_("In place of a command. It needs the Internet level.")),
    Option("cwd", "", N_("Folder"), N_("Where the command runs.")),
    Option("env", {}, N_("Environment"), N_("Variables for the command."), is_secret=True),
    Option("headers", {}, N_("Headers"), N_("Sent with each request to url."), is_secret=True),
    Option("tools", [], N_("Tools"), N_("Those to offer. Empty offers them all.")),
    Option("enabled", True, N_("Use this server"), N_("Off, it is never started or offered.")),
    _ASK_FIRST,
)}
# fmt: on

#: The tables that hold one table for each name that the user gives, and the keys of those.
NAMED_TABLES = {
    "models": MODEL_OPTIONS,
    "prompts": PROMPT_OPTIONS,
    "scripts": SCRIPT_OPTIONS,
    "mcp": SERVER_OPTIONS,
}
#: Those whose entries give tools.
TOOL_TABLES = ("scripts", "mcp")
ENTRY_NAME = r"[A-Za-z][A-Za-z0-9_-]{0,63}"


def key_path(key: str) -> list[str]:
    """The TOML tables that lead to `key`. A model's name may itself hold dots."""
    if key.startswith("models.") and key.count(".") > 1:
        return ["models", *key.removeprefix("models.").rsplit(".", 1)]
    return key.split(".")


def holds_table(key: str) -> bool:
    """Whether the setting's value is a whole table, such as a script's arguments."""
    table, *rest = key.split(".")
    option = NAMED_TABLES.get(table, {}).get(rest[-1]) if len(rest) == 2 else None
    return bool(option and isinstance(option.default, dict))


def find_option(key: str) -> Option:
    path = key_path(key)
    if path[0] in NAMED_TABLES and (len(path) == 3 or (path[0] != "models" and path[1:])):
        options = NAMED_TABLES[path[0]]
        known = {f"{path[0]}.{path[1]}.{name}": option for name, option in options.items()}
    else:
        known = OPTIONS
    if key not in known:
        key = shorten(key, 100)
        raise SettingsError(
            _("There is no setting {key}.").format(key=key) + did_you_mean(key, known)
        )
    return known[key]


def expected(option: Option) -> str:
    if option.choices:
        return _("one of {choices}").format(choices=", ".join(option.choices))
    if option.bounds and option.is_auto_or_number:
        low, high = option.bounds
        return _("auto, or a number from {low} to {high}").format(low=low, high=high)
    if option.bounds:
        low, high = option.bounds
        return _("a whole number from {low} to {high}").format(low=low, high=high)
    if isinstance(option.default, dict):
        return _("a table, such as {example}").format(example='{ name = "text" }')
    kinds = {bool: _("true or false"), list: _("a list of texts"), str: _("a text in quotes")}
    return kinds[type(option.default)]


def checked(key: str, value: Any) -> Any:
    """`value` as the setting `key` holds it, or an error that says what is allowed."""
    option = find_option(key)
    if (option.choices or option.bounds) and isinstance(value, str):
        value = value.lower()
    if option.is_auto_or_number and value == "auto":
        return value
    if (
        type(value) not in ((int, float) if option.is_auto_or_number else (type(option.default),))
        or (option.choices and value not in option.choices)
        or (option.bounds and not option.bounds[0] <= value <= option.bounds[1])
        or (isinstance(value, list) and not all(isinstance(item, str) for item in value))
    ):
        raise SettingsError(
            _("{key} must be {expected}.").format(key=key, expected=expected(option))
        )
    if key.partition(".")[0] in TOOL_TABLES:
        _check_entry(key, option, value)
    if key.startswith("times."):
        if not re.fullmatch(r"([01]?[0-9]|2[0-3]):[0-5][0-9]", value):
            raise SettingsError(_("{key} must be a time like 09:00.").format(key=key))
        value = value.zfill(5)
    if option.names_tools:
        value = [name.lower() for name in value]
    if key.startswith("prompts."):
        value = value.replace("\r\n", "\n")
        if not re.fullmatch(r"[\w-]+", name := key_path(key)[1]):
            problem = _("{name} cannot name a saved prompt: use letters, digits and hyphens.")
            raise SettingsError(problem.format(name=shorten(name, 100)))
    if key == "instructions":
        value = value.replace("\r\n", "\n")
        if (count := estimate_tokens(value)) > INSTRUCTION_TOKENS:
            problem = _("Your instructions take about {count} tokens; the limit is {limit}.")
            raise SettingsError(problem.format(count=count, limit=INSTRUCTION_TOKENS))
    return value


def is_whole_schema(arguments: dict[str, Any]) -> bool:
    """Whether a script's `arguments` are one JSON Schema, and not an entry for each argument."""
    return arguments.get("type") == "object" and isinstance(arguments.get("properties"), dict)


def _check_entry(key: str, option: Option, value: Any) -> None:
    if not re.fullmatch(ENTRY_NAME, key_path(key)[1]):
        problem = _("{key}: a name is a letter, then plain letters, digits, _ or -; 64 at most.")
        raise SettingsError(problem.format(key=shorten(key.rpartition(".")[0], 100)))
    if option.key == "command" and "\0" in "".join(value):
        raise SettingsError(_("{key} cannot hold a NUL character.").format(key=key))
    if not isinstance(value, dict) or (is_whole_schema(value) and not option.is_secret):
        return
    for name, each in value.items():
        if not isinstance(each, str if option.is_secret else str | dict):
            text = _("a text in quotes")
            wanted = text if option.is_secret else _("a description or a table of JSON Schema")
            problem = _("{key} must be {expected}.")
            raise SettingsError(problem.format(key=f"{key}.{name}", expected=wanted))


def from_text(key: str, text: str) -> Any:
    """The value that someone means by typing `text` for `key`. `checked` judges it."""
    option = find_option(key)
    kind = type(option.default)
    if key == "calendar.paths" and re.search(r"(?i)\b(https?|webcals?)://", text):
        raise SettingsError(_("An address is a secret. Add it with: tensai calendar add"))
    if option.is_auto_or_number and re.fullmatch(r"\s*(\d+[.,]?\d*|[.,]\d+)\s*", text):
        return float(text.replace(",", "."))
    if option.is_auto_or_number:
        return text.strip() or "auto"
    if kind is bool:
        spellings = {"true": True, "on": True, "yes": True, "false": False, "off": False}
        return (spellings | {"no": False}).get(text.strip().lower(), text)
    if kind is int:
        return int(text) if text.strip().isdecimal() and len(text) < 12 else text
    if kind not in (list, dict):
        return text
    import tomllib

    if kind is dict:
        with suppress(ValueError, RecursionError):
            return tomllib.loads(f"table = {text}")["table"]
        return text
    try:
        return list(tomllib.loads(f"items = {text}")["items"]) if text[:1] == "[" else _split(text)
    except tomllib.TOMLDecodeError:
        return _split(text.strip("[]"))


def _split(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]
