import os
import subprocess
import sys
import zipfile

from tieout.settings import DEFAULT_DESK


def test_the_wheel_runs_the_demo_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    subprocess.run(build, cwd=DEFAULT_DESK, check=True, capture_output=True)
    site = tmp_path / "site"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    assert [path.name for path in site.iterdir() if path.suffix != ".dist-info"] == ["tieout"]

    code = (
        "import tieout.cli, tieout.settings as s; print(s.DEFAULT_DESK); tieout.cli.main(['demo', '--model', 'none'])"
    )
    environment = os.environ | {"PYTHONPATH": str(site)}
    done = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.stdout.startswith(str(site / "tieout" / "desk")), done.stderr
    assert "32.6%" in done.stdout
