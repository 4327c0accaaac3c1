"""What the command line and the Models screen say about a model."""

from typing import TYPE_CHECKING, NamedTuple

from tensai_tui.engine.fit import Verdict, plan
from tensai_tui.engine.header import Header, read_header
from tensai_tui.engine.protocol import ModelSpec
from tensai_tui.errors import TensaiError
from tensai_tui.i18n import N_, _
from tensai_tui.language.lexicon import lexicon_of
from tensai_tui.models.catalogue import Entry
from tensai_tui.termux import hardware
from tensai_tui.text import printable

if TYPE_CHECKING:
    from tensai_tui.web.hub import Found

VERDICTS = {"well": N_("runs well"), "tight": N_("tight"), "no": N_("will not fit")}
_TOOLS = {
    "native": N_("tools"),
    "generic": N_("generic tools"),
    "off": N_("tools off"),
    "none": N_("no tools"),
}


def _in_billions(count: float) -> str:
    return f"{count / 1e9:.1f}".replace(".", lexicon_of().decimal_mark)


def size_text(size: float) -> str:
    if size < 1e9:
        return _("{number} MB").format(number=round(size / 1e6))
    return _("{number} GB").format(number=_in_billions(size))


def found_text(model: "Found") -> str:
    facts = [_("{number}B parameters").format(number=_in_billions(model.parameters))]
    facts = facts if model.parameters else []
    facts.append(_("downloads: {count}").format(count=model.downloads))
    return " · ".join([*facts, _("gated")] if model.gated else facts)


def server_warning(host: str) -> str:
    warning = _(
        "With this model, whole chats go to {host}: your messages, instructions, "
        "memory and tool results."
    )
    return warning.format(host=host)


class Description(NamedTuple):
    """A server has only a `host`, and a model that cannot be loaded only a `problem`."""

    name: str
    bytes: int = 0
    fit: Verdict | None = None
    tools: str = "none"
    thinking: bool = False
    context: int = 0
    memory_bytes: int = 0
    host: str = ""
    problem: str = ""
    sees: bool = False

    @property
    def summary(self) -> str:
        if self.host:
            facts = [_("on {host}, which gets whole chats").format(host=self.host)]
        elif self.fit:
            facts = [size_text(self.bytes), _(VERDICTS[self.fit]), _(_TOOLS[self.tools])]
        else:
            return self.problem
        abilities = {_("thinking"): self.thinking, _("sees"): self.sees}
        return " · ".join(facts + [name for name, has in abilities.items() if has])

    @property
    def memory_text(self) -> str:
        text = _("With a context of {context} tokens it needs about {needed} of {total} of memory.")
        needed, total = size_text(self.memory_bytes), size_text(hardware.total_ram())
        return text.format(context=self.context, needed=needed, total=total)


def describe_entry(entry: Entry) -> Description:
    tools = "native" if entry.tools == "auto" else entry.tools
    return Description(
        entry.name, entry.bytes, entry.verdict, tools, entry.thinking, sees=entry.sees
    )


def measured_text(entry: Entry) -> str:
    if not entry.measured:
        return _("not measured")
    if entry.original:
        text = _("{percent}% right, measured on tensai's own conversion of it")
    else:
        text = _("{percent}% right, as measured")
    return text.format(percent=entry.measured)


def _abilities(spec: ModelSpec, header: Header) -> tuple[str, bool]:
    from tensai_tui.engine.template import ChatTemplate, chosen_template

    template = ChatTemplate(chosen_template(spec) or header.chat_template)
    by_template = "native" if template.syntax else "none"
    return by_template if spec.tools == "auto" else spec.tools, template.thinks


def describe(spec: ModelSpec) -> Description:
    """Reads the header and tries the template, but loads nothing."""
    if spec.url:
        return Description(spec.name, host=printable(spec.host or spec.url), sees=spec.sees)
    try:
        header = read_header(spec.path)
        tools, thinking = _abilities(spec, header)
    except TensaiError as error:
        return Description(spec.name, problem=printable(error.message))
    context, fit, memory, *_rest = plan(spec, header)
    facts = spec.name, header.file_bytes, fit, tools, thinking, context, memory
    return Description(*facts, sees=spec.sees)
