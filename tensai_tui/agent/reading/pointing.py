"""A request that points at a document of the chat: "put it in my calendar"."""

from tensai_tui.agent.reading.read import Understood
from tensai_tui.language.lexicon import is_a
from tensai_tui.text import words
from tensai_tui.tools.toolbox import Toolbox


def about_document(read: Understood, typed: str, toolbox: Toolbox) -> Understood:
    """Code serves it if its tool can take the document."""
    clause, *others = read.reading.clauses
    tool = toolbox.get(clause.tool)
    headings = [name for name, sort in tool.takes.items() if sort == "heading"] if tool else []
    is_asked = clause.act == "asks" and clause.certainty >= 0.9 and not clause.unheeded
    if tool and headings and is_asked and not others:
        said = {span.argument: typed[span.start : span.end] for span in clause.spans}
        heading = " ".join(words(said.pop(headings[0], "")))
        pointers = [heading] if heading else words(typed)
        if any(is_a("that_document", each) for each in pointers) and said.keys() <= {
            *tool.arguments
        }:
            call = clause._replace(arguments=said)
            return Understood(read.reading._replace(clauses=(call,)), is_plain=True)
    return read
