"""The worker's socket: it queues requests, hears a client hang up, and leaves when idle."""

import asyncio
import os
import signal
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from socket import socket
from typing import Any

from tensai_tui.engine import wire
from tensai_tui.engine.protocol import EngineError, Event, ModelSpec, Progress, Ready
from tensai_tui.engine.worker.model import Stopped
from tensai_tui.engine.worker.runner import Job, Runner
from tensai_tui.errors import TensaiError
from tensai_tui.i18n import _
from tensai_tui.termux.presence import Presence
from tensai_tui.termux.system import use_language

Send = Callable[[dict[str, Any]], None]

_UNUSED_SECONDS = 60


class Server:
    def __init__(self) -> None:
        self._build = wire.build()
        self._runner = Runner()
        # One thread is the queue: llama.cpp serves one request at a time, in order.
        self._model_thread = ThreadPoolExecutor(max_workers=1)
        #: Each unfinished job, and whether it is a reply that someone waits for.
        self._jobs: dict[Job, bool] = {}
        #: How to reach the client of each job that has one.
        self._clients: dict[Job, Send] = {}
        self._leaving = asyncio.Event()
        self._idle_seconds: float = _UNUSED_SECONDS
        self._idle_timer: asyncio.TimerHandle | None = None
        self._presence = Presence(notifications=False, wake_lock=False)

    async def serve(self, listener: socket) -> None:
        loop = asyncio.get_running_loop()
        for number in (signal.SIGTERM, signal.SIGINT):
            loop.add_signal_handler(number, self._terminate)
        loop.add_signal_handler(wire.UNREACHABLE, self._make_way)
        server = await asyncio.start_unix_server(self._client, sock=listener, limit=wire.LINE_BYTES)
        self._restart_idle_timer()
        await self._leaving.wait()
        server.close()
        wire.socket_file().unlink(missing_ok=True)
        await loop.run_in_executor(self._model_thread, lambda: None)
        await asyncio.sleep(0.01)  # Lets the last events reach their clients.
        self._presence.close()

    def _terminate(self) -> None:
        for job, is_reply in self._jobs.items():
            job.give_way.set()
            if is_reply or not self._runner.loaded:
                job.stop.set()
        self._leaving.set()

    def _make_way(self) -> None:
        """Leave once the reply under way is done. The client then starts a worker of its own."""
        self._give_way()
        self._leaving.set()

    def _restart_idle_timer(self) -> None:
        if self._idle_timer:
            self._idle_timer.cancel()
        if not self._jobs:
            seconds = self._idle_seconds if self._runner.loaded else _UNUSED_SECONDS
            self._idle_timer = asyncio.get_running_loop().call_later(seconds, self._leaving.set)

    async def _client(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        def send(message: dict[str, Any]) -> None:
            if not writer.is_closing():
                writer.write(wire.encode(message))

        try:
            if line := await reader.readline():
                await self._answer(wire.decode(line), reader, send)
        except (EngineError, LookupError, TypeError, ValueError):
            send(wire.pack_error(wire.garbled()))
        except ConnectionError:
            pass
        finally:
            writer.close()

    async def _answer(
        self, message: dict[str, Any], reader: asyncio.StreamReader, send: Send
    ) -> None:
        match message["type"]:
            case "status":
                send(self._status())
            case "count":
                tokens = self._runner.count_tokens(message["path"], str(message["text"]))
                send({"type": "count", "tokens": tokens})
            case "drop":
                for job in self._jobs:
                    job.may_save = False
                self._model_thread.submit(self._runner.drop, message["chat"])
                send({"type": "end"})
            case "generate" | "warm" if message["build"] != self._build:
                self._make_way()
            case "generate" | "warm" if not self._leaving.is_set():
                await self._run(message, reader, send)
            case kind if kind not in ("generate", "warm"):
                raise wire.garbled()

    def _status(self) -> dict[str, Any]:
        status: dict[str, Any] = {"type": "status", "pid": os.getpid(), "requests": len(self._jobs)}
        if loaded := self._runner.loaded:
            status |= {"model": loaded.spec.name, "path": loaded.spec.path}
            status |= {"context": loaded.model.context_size, "cached": len(loaded.cache.tokens)}
        return status

    def _give_way(self, *, only_detached: bool = False) -> None:
        for job, is_reply in self._jobs.items():
            if not (is_reply or (only_detached and job in self._clients)):
                job.give_way.set()

    def _share_loading(self, spec: ModelSpec, event: Progress) -> None:
        """A detached job has nobody to tell, but those queued for its model wait for it."""
        for job, send in self._clients.items():
            if job.spec == spec:
                send(wire.pack_event(event))

    async def _run(self, message: dict[str, Any], reader: asyncio.StreamReader, send: Send) -> None:
        loop = asyncio.get_running_loop()
        spec, is_reply = ModelSpec(*message["spec"]), message["type"] == "generate"
        is_detached = bool(message.get("detached"))
        self._apply(message["background"])

        def emit(event: Event) -> None:
            loop.call_soon_threadsafe(send, wire.pack_event(event))
            if isinstance(event, Ready):
                self._presence.loaded(spec.name)
            elif isinstance(event, Progress) and event.stage == "loading":
                self._presence.loading(spec.name, event.fraction)
                if is_detached:
                    loop.call_soon_threadsafe(self._share_loading, spec, event)

        job = Job(spec, wire.unpack_request(message["request"]), emit)
        send({"type": "accepted"})
        if is_reply and any(self._jobs.values()):
            send(wire.pack_event(Progress("waiting")))
        if not is_detached:
            # A client that warms takes the reading over, and can show its progress.
            self._give_way(only_detached=not is_reply)
            self._clients[job] = send
        self._jobs[job] = is_reply
        self._restart_idle_timer()
        self._presence.busy(True)
        watcher = loop.create_task(self._watch(reader, job))
        try:
            work = self._runner.generate if is_reply else self._runner.warm
            send(await loop.run_in_executor(self._model_thread, self._work, work, job, message))
        finally:
            watcher.cancel()
            del self._jobs[job]
            self._clients.pop(job, None)
            self._restart_idle_timer()
            self._presence.busy(bool(self._jobs))
            if not self._runner.loaded:
                self._presence.unloaded()

    async def _watch(self, reader: asyncio.StreamReader, job: Job) -> None:
        """Stop the job when its client hangs up."""
        if job not in self._clients:
            return
        with suppress(ConnectionError):
            await reader.read(1)
        job.give_way.set()
        if self._jobs[job]:
            self._jobs[job] = False  # Nobody need be told to wait for it.
            job.stop.set()

    def _work(
        self, work: Callable[[Job], None], job: Job, message: dict[str, Any]
    ) -> dict[str, Any]:
        """Run on the model's thread, and give the last message for the client."""
        use_language(message["language"])
        try:
            work(job)
        except Stopped:
            if message["type"] == "generate":
                stopped = EngineError(_("The engine was stopped."), code="engine_stopped")
                return wire.pack_error(stopped)
        except TensaiError as error:
            return wire.pack_error(error)
        except Exception as error:
            traceback.print_exc()
            problem = _("The engine failed ({reason}).").format(reason=type(error).__name__)
            return wire.pack_error(EngineError(problem))
        return {"type": "end"}

    def _apply(self, background: dict[str, Any]) -> None:
        self._idle_seconds = 60 * float(background["idle_minutes"])
        self._presence.configure(background["notifications"], background["wake_lock"])
