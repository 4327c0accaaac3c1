import re
import shutil
import subprocess
import sys

from tests.support.cli import ROOT


def test_the_tool_in_the_manual_works_from_its_two_files(tmp_path):
    page = (ROOT / "docs/develop/tools.md").read_text(encoding="utf-8")
    code, templates = re.findall(r"(?s)```\w+\n(.*?)```", page)[:2]
    package = shutil.copytree(ROOT / "tensai_tui", tmp_path / "tensai_tui")
    (package / "tools/sums/dice.py").write_text(code)
    (package / "tools/sums/dice.say.en.txt").write_text(templates)
    command = [sys.executable, "-m", "tensai_tui", "ask", "please roll a 3 sided die"]
    result = subprocess.run(command, cwd=tmp_path, input="", capture_output=True, text=True)
    assert re.fullmatch(r"You rolled [123]\.\n", result.stdout), result.stderr
