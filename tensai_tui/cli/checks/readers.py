"""The programs that read PDFs and pictures. Without one, only its feature stops."""

from tensai_tui.cli.checks.finding import Finding, Findings
from tensai_tui.documents import helpers
from tensai_tui.documents.pictures import languages
from tensai_tui.i18n import LANGUAGES


def programs() -> Findings:
    found = [name for each in helpers.ALL if (name := each.find())]
    lacks = [each.missing() for each in helpers.ALL if not each.find()]
    try:
        helpers.require_pillow()
        found.append("Pillow")
    except helpers.Missing as error:
        lacks.append(error)
    if helpers.TESSERACT.find():
        names = languages.installed()
        found[found.index("tesseract")] += f" ({', '.join(names)})"
        lacks += filter(None, (languages.lacking(names, code) for code in LANGUAGES))
    if found:
        yield Finding("ok", ", ".join(found))
    yield from (Finding("warning", each.message) for each in lacks)
