import time

from tensai_tui.documents import attachments, helpers
from tests.support.pictures import needs_readers, qr, saved
from tests.support.ui import launch


@needs_readers
async def test_screenshot_shows_the_link_of_its_code(session, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    saved(qr("https://example.org/menu"), tmp_path / "storage/dcim/Screenshots/a.png")
    async with launch(session) as ui:
        await ui.type("/screenshot\n")
        await ui.sees("+ a.png")
        await ui.send("")
        await ui.sees("https://example.org/menu")


async def test_a_scan_shows_its_progress_and_esc_stops_it(session, monkeypatch):
    stopped = []

    def slowly(_file, _warn, on_progress):
        try:
            while True:
                on_progress(2, 9)
                time.sleep(0.02)
        except helpers.Stopped:
            stopped.append(True)
            raise

    monkeypatch.setattr(attachments, "read_attachment", slowly)
    async with launch(session) as ui:
        await ui.type("/attach scan.pdf\n")
        await ui.sees("2/9 Reading scan.pdf…")
        await ui.type("Total?\n")
        await ui.sees("Wait for the file")
        await ui.press("escape")
        await ui.until(lambda: stopped and "scan.pdf" not in ui.text)
        assert "Total?" in ui.text
