"""Every link between the pages of the manual leads to a file, and to a heading in it."""

import re

from tests.support.cli import ROOT

LINK = r'(?:\]\(|<img src=")(?!https?:)([^)"\s]+)'


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_no_link_is_broken():
    broken = []
    for page in [*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md")]:
        for link in re.findall(LINK, page.read_text(encoding="utf-8")):
            name, _mark, anchor = link.partition("#")
            target = page.parent / name if name else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {link}")
    assert broken == []


def test_the_pages_that_the_code_names_exist():
    files = [ROOT / "install.sh"]
    for folder in ("tensai_tui", "install", "config", "benchmarks", "training"):
        for ending in ("py", "sh", "toml", "txt", "po"):
            files += (ROOT / folder).rglob(f"*.{ending}")
    code = "".join(file.read_text(encoding="utf-8") for file in files)
    named = set(re.findall(r"(?<![\w/])docs/[\w/-]+\.md", code))
    assert named
    assert [name for name in named if not (ROOT / name).exists()] == []
