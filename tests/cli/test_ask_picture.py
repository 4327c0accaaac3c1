from tests.support.pictures import NOTE, needs_readers, page, qr, saved

pytestmark = needs_readers


def test_r31_with_no_model_stdout_is_what_was_read(tensai, tmp_path, store):
    done = tensai("ask", "--no-save", "-f", saved(page(), tmp_path / "a.png"), "Which locker?")
    assert (done.code, done.out) == (0, NOTE + "\n")
    assert "no model" in done.err
    assert store.rows("SELECT * FROM pictures") == []


def test_photo_in_chat(tensai, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    saved(qr("https://example.org/\x1b[2Ja"), tmp_path / "storage/dcim/Camera/a.jpg")
    done = tensai("chat", stdin=b"/photo\n\n")
    assert (done.code, done.out) == (0, "https://example.org/a\n")
