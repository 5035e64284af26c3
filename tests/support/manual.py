"""Run the commands of a Markdown page as a reader would, so that the manual cannot drift.

The blocks of a page run in order in ONE bash process, so variables, files and `cd` carry over:

- ```sh (or bash): run as it stands. Any failing command fails the page.
- ```console: lines that start with `$ ` are run (a trailing backslash continues one). Each other line must
  appear in that command's output, in order; `...` stands for any text, and runs of spaces count as one.
- Any block just below `<!-- file: NAME -->` is written to that file.
- Any block just below `<!-- not run: why -->` is left out, as are blocks in other languages.

`http://127.0.0.1:8000` and `localhost:8000` stand for the test's server.
"""

import re
import shlex
import subprocess
from dataclasses import dataclass, field

from tests.support.environment import ROOT, user_environment

_BLOCK = re.compile(r"(?:^<!-- (.*?) -->\n+)?^```(\w*)[^\n]*\n((?s:.*?))^```$", re.MULTILINE)
_ADDRESS = re.compile(r"(?:http://)?(?:127\.0\.0\.1|localhost):8000")
_NEXT = "\n@@ next step @@\n"


@dataclass
class Step:
    command: str
    expected: list[str] = field(default_factory=list)
    output: str = ""


def steps_of(markdown):
    steps = []
    for note, language, body in _BLOCK.findall(markdown):
        if note.startswith("file: "):
            steps.append(Step(f"printf %s {shlex.quote(body)} > {shlex.quote(note.removeprefix('file: '))}"))
        elif note.startswith("not run"):
            continue
        elif language in ("sh", "bash"):
            steps.append(Step(body))
        elif language == "console":
            for line in body.replace("\\\n", "").splitlines():
                if line.startswith("$ "):
                    steps.append(Step(line[2:]))
                elif line.strip():
                    steps[-1].expected.append(line)
    return steps


def run_page(page, folder, server_url=None, timeout=200, **variables):
    """Run a page (a path from the project's root) in `folder`. Return its steps, each with its output."""
    markdown = (ROOT / page).read_text(encoding="utf-8")
    steps = steps_of(_ADDRESS.sub(server_url, markdown) if server_url else markdown)
    assert steps, f"{page} has no commands"
    script = "".join(f"{step.command}\nprintf %s '{_NEXT}'\n" for step in steps)
    done = subprocess.run(
        ["bash", "-e", "-o", "pipefail", "-c", script],
        cwd=folder,
        env=user_environment(folder, server_url) | variables,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=timeout,
    )
    *outputs, last = done.stdout.split(_NEXT)
    for step, output in zip(steps, outputs, strict=False):
        step.output = output
        _check(page, step)
    assert len(outputs) == len(steps), (
        f"{page}: this exited with {done.returncode}:\n{steps[len(outputs)].command}\n{last}"
    )
    return steps


def _check(page, step):
    rest = " ".join(step.output.split())
    for line in step.expected:
        for part in line.split("..."):
            _, found, rest = rest.partition(" ".join(part.split())) if part.strip() else ("", True, rest)
            assert found, f"{page}: `{step.command}` should print\n{line}\nbut printed\n{step.output}"
