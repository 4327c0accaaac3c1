from tests.support.ui import launch


async def test_r26_a_picked_file_is_searched_and_a_tap_opens_the_passage(
    session, engine, tmp_path, monkeypatch
):
    monkeypatch.setenv("HOME", str(tmp_path))
    (folder := tmp_path / "storage/downloads/papers").mkdir(parents=True)
    (folder / "lease.md").write_text("# Terms\n" + "Be kind. " * 2000 + "\n# Pets\nDogs may stay.")
    engine.script("Yes.")
    async with launch(session) as ui:
        await ui.type("/attach\n")
        await ui.sees("~/storage/downloads")
        await ui.tap("papers/")
        await ui.tap("lease.md")
        await ui.sees("+ lease.md ✗")
        await ui.send("Is a dog allowed to stay?")
        await ui.sees("Only passages of lease.md were read:")
        await ui.sees("│ Dogs may stay.")
        assert ui.shows("(lease.md, Pets)") and not ui.shows("# Pets")
        await ui.tap("Pets", 0)
        await ui.sees("# Pets")
