"""Release 1.0.0, installed from git history beside today's code."""

import subprocess
import sys
import sysconfig
import venv

from tests.support.environment import ROOT
from tests.support.installation import Installation

COMMIT = "0bd389ba771e63fade79e5badcbf55a0d669a564"


def is_in_history():
    return not subprocess.run(
        f"git cat-file -e {COMMIT}", shell=True, cwd=ROOT, capture_output=True
    ).returncode


def install_release(folder):
    """It has an environment of its own, and borrows only the dependencies from this one."""
    source, home = folder / "source", folder / "venv"
    source.mkdir(parents=True)
    archive = subprocess.check_output(["git", "archive", COMMIT], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", source], input=archive, check=True)
    venv.create(home, symlinks=True)
    dependencies = [path for path in sys.path if path.endswith("site-packages")]
    packages = sysconfig.get_path("purelib", vars={"base": home})
    (home / packages / "dependencies.pth").write_text("\n".join(dependencies))

    installation = Installation(home / "bin")
    options = ["--quiet", "--no-index", "--no-deps", "--no-build-isolation", "--ignore-installed"]
    subprocess.run([installation.python, "-m", "pip", "install", *options, source], check=True)
    assert str(home) in installation.script(source, "import emerald_engine as it; print(it.__file__)")
    return installation
