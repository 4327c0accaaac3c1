import os
import subprocess
from pathlib import Path

SCRIPT = Path(__file__).parents[2] / "scripts/on-simulated-phone"


def test_the_simulated_phone_runs_without_pytest(tmp_path):
    (tmp_path / "pytest.py").write_text("raise ImportError")
    changed = {"PYTHONPATH": str(tmp_path), "PHONE_DIR": str(tmp_path / "phone")}
    command = [SCRIPT, "getprop", "ro.product.model"]
    assert subprocess.check_output(command, env=os.environ | changed, text=True) == "Pixel 7a\n"
