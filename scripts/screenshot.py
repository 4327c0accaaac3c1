#!/usr/bin/env python3
"""Make the README's picture from the real app and a real model, at a phone's size.

scripts/on-simulated-phone python scripts/screenshot.py MODEL.gguf [--tools generic]
"""

import argparse
import asyncio
import os
import re
import tempfile
from pathlib import Path

from tensai_tui.agent.session import Session
from tensai_tui.app import TensaiApp
from tensai_tui.engine.local import stop_worker
from tensai_tui.models.library import name_from_file

MESSAGES = ("Set a timer for 10 minutes", "What is 15% of 80?", "What time is it in Tokyo?")
PICTURE = Path(__file__).parents[1] / "docs" / "screenshot.svg"


async def photograph(session):
    app = TensaiApp(session)
    async with app.run_test(size=(50, 26)) as pilot:
        for message in MESSAGES:
            app.chat.prompt.set_text(message)
            await pilot.press("enter")
            while app.chat.busy:
                await asyncio.sleep(0.5)
        await pilot.pause(0.5)
        picture = app.export_screenshot().replace("<svg ", '<svg xml:space="preserve" ', 1)
    # Without its web fonts the picture fetches nothing.
    return re.sub(r"@font-face \{.*?\}\s*", "", picture, flags=re.DOTALL)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("model", type=Path)
    parser.add_argument("--tools", choices=("auto", "generic"), default="auto")
    parser.add_argument("--name", help="the model's name in the status line")
    args = parser.parse_args()
    name = args.name or name_from_file(str(args.model))
    with tempfile.TemporaryDirectory() as home:
        os.environ["TENSAI_HOME"] = home
        session = Session.open()
        model = {
            f"models.{name}.path": str(args.model.absolute()),
            f"models.{name}.tools": args.tools,
        }
        session.settings.update({"model": name, "chat.style": "precise"} | model)
        try:
            PICTURE.write_text(asyncio.run(photograph(session)), encoding="utf-8")
        finally:
            stop_worker()
            session.close()
    print(PICTURE)


if __name__ == "__main__":
    main()
