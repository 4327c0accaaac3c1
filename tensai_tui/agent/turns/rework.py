"""A job on a text: translate, rewrite, shorten or proofread. A failed attempt is never shown."""

from contextlib import aclosing

from tensai_tui.agent.events import Progress, Text, ToolResult
from tensai_tui.agent.rework.attempt import Attempt, Fault
from tensai_tui.agent.rework.job import PROOFREAD, TRANSLATE, Job, language_wanted
from tensai_tui.agent.rework.prompt import request_for
from tensai_tui.agent.turns.steps import Stream, written
from tensai_tui.agent.turns.turn import Events, Turn
from tensai_tui.engine.protocol import Finished, Ready
from tensai_tui.i18n import N_, _, speaking
from tensai_tui.language.job_words import words_of
from tensai_tui.language.tongues import tongue_of
from tensai_tui.tools.device.clipboard import read_clipboard

_FAULTS = {
    "copy": N_("This model could not do that: it gave the text back unchanged."),
    "language": N_("This model could not do that: it did not write in {language}."),
    "empty": N_("This model could not do that: it wrote nothing."),
    "long": N_("This model could not do that: what it wrote was no shorter."),
    "day": N_("This model could not do that: it changed the day of the week."),
}


class Rework:
    def __init__(self, job: Job) -> None:
        self._job = job
        self._fault: Fault = ""

    async def __call__(self, turn: Turn) -> Events:
        if self._job.is_copied:
            async with aclosing(self._paste(turn)) as events:
                async for event in events:
                    yield event
        if not self._job.text:
            return
        if not self._job.is_too_long:
            async with aclosing(written(turn, self._attempts(turn))) as stream:
                async for piece in stream:
                    match piece:
                        case Progress() | Text():
                            yield piece
                        case Ready():
                            turn.done = turn.done._replace(context_size=piece.context)
                        case Finished():
                            turn.reason = piece.reason
        if self._fault or self._job.is_too_long:
            turn.reason = "stop"
            with speaking(self._job.spoken):
                said = turn.say(self._verdict())
            yield said
        if turn.done.chat:
            turn.chat.warm_in_background(turn.user)

    async def _paste(self, turn: Turn) -> Events:
        run = turn.chat.executor(turn.user, is_plain=True).run(read_clipboard.name, {})
        async with aclosing(run) as events:
            async for event in events:
                yield event
                if isinstance(event, ToolResult):
                    result = event
        # The card's first line only says whose text follows.
        if result.status == "ok" and (text := result.output.partition("\n")[2].strip()):
            with speaking(result.language):
                is_cut = text.endswith(_("[cut: too long]"))
            self._job = self._job._replace(text=text, is_too_long=is_cut)
        else:
            turn.done = turn.done._replace(tool_failed=result.status != "ok")
            yield turn.say_results([result])

    async def _attempts(self, turn: Turn) -> Stream:
        for is_firm in (False, True):
            attempt = Attempt(self._job)
            request = request_for(self._job, turn.chat.options, is_firm=is_firm)
            async with aclosing(turn.chat.session.engine().generate(request)) as events:
                async for event in events:
                    if isinstance(event, Text) and (shown := attempt.take(event.text)):
                        yield Text(shown)
                    if isinstance(event, Finished) and (shown := attempt.end()):
                        yield Text(shown)
                    if isinstance(event, Progress | Ready | Finished):
                        yield event
                    if attempt.fault:
                        break
            self._fault = attempt.fault
            if not self._fault or self._is_right_as_it_is():
                return

    def _is_right_as_it_is(self) -> bool:
        job = self._job
        is_translated = job.kind == TRANSLATE and tongue_of(job.text) == language_wanted(job)
        return self._fault == "copy" and (job.kind == PROOFREAD or is_translated)

    def _verdict(self) -> str:
        job = self._job
        if job.is_too_long:
            return _("That text is too long to go through whole. Send it a part at a time.")
        if self._fault == "language" and not language_wanted(job):
            return _("This model could not do that: it did not keep to the text's language.")
        if not self._is_right_as_it_is():
            text = _(_FAULTS[self._fault]) + " " + _("A larger model may do better.")
        elif job.kind == PROOFREAD:
            text = _("The model found no mistakes.")
        else:
            text = _("That text is already in {language}. Say which language you want.")
        names = words_of(job.spoken).LANGUAGES.get(language_wanted(job), "")
        return text.format(language=names.partition("|")[0])
