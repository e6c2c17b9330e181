"""The snippets of the README and the guides. A page's blocks of one language run in order, as one script."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import graphql
import pytest

from taleloom import kit
from taleloom.api.graphql.schema import graphql_schema
from taleloom.kit import testing
from tests.conformance.programs import ROOT, run

FIRST_RELEASE = "d51aabd"
USUAL_SERVER = "127.0.0.1:8000"

# One is held to the example's source below, and the others are about a production host.
NOT_RUN = {
    f"{name}.md"
    for name in ("adding-a-game", "moderation", "backups", "discord", "monitoring", "operating", "scaling")
}
SETS_UP = re.compile(r"^(\w+=\S+ )*(cargo|docker|git|make|npm|pip|taleloom serve)\b", re.MULTILINE)

# curl succeeds whatever the answer, so each is kept. 28 is its --max-time, which ends a stream.
PRELUDE = """set -euo pipefail
curl() { { command curl --noproxy '*' "$@" || test $? = 28; } | tee -a "$ANSWERS"; }
"""
REFUSED = re.compile(r'(?:"status":\d+,|"extensions":\{)"code":"(\w+)"')


def pages_in(root):
    return [root / "README.md", *sorted(root.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```$", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL
    )


def script(page, language):
    if page.name in NOT_RUN:
        return ""
    return "\n".join(block for block in blocks(page, language) if not SETS_UP.search(block))


def run_shell(text, server, folder):
    """Each refusal must be one that the script names, as in a comment."""
    answers = folder / "answers"
    answers.write_text("")
    programs = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = {"PATH": programs, "HOME": str(folder), "ANSWERS": str(answers), "LANG": "C.UTF-8"}
    run("bash", "-c", PRELUDE + aimed(text, server), cwd=folder, env=environment)
    refused = set(REFUSED.findall(answers.read_text(encoding="utf-8")))
    assert {code for code in refused if code not in text} == set(), "unexpected refusals"


def run_python(text, server, folder):
    source = doctest.script_from_examples(text) if text.startswith(">>>") else text
    printed = run(sys.executable, "-c", aimed(source, server), cwd=folder, env=os.environ | {"NO_PROXY": "*"})
    for shown in re.findall(r"^print\(.*\)  # (.*)$", text, re.MULTILINE):
        assert shown in printed.splitlines()


def aimed(text, server):
    return text.replace(USUAL_SERVER, server.url.removeprefix("http://"))


def run_snippets(root, server, folder, subtests, but=()):
    (folder / "examples").symlink_to(root / "examples")
    ran = set()
    for page in pages_in(root):
        for language, runner in {"sh": run_shell, "python": run_python}.items():
            if page.name not in but and (text := script(page, language)):
                ran.add((page.name, language))
                with subtests.test(page=page.name, language=language):
                    runner(text, server, folder)
    assert ran >= {
        ("README.md", "sh"),
        ("clients.md", "sh"),
        ("clients.md", "python"),
        ("cards.md", "python"),
    }


@pytest.mark.conformance
def test_the_first_releases_snippets_run_unchanged(sealed_server, tmp_path, subtests):
    if subprocess.run(["git", "cat-file", "-e", FIRST_RELEASE], cwd=ROOT).returncode:
        pytest.skip("this copy lacks the history that holds 0.1.0")
    (old := tmp_path / "0.1.0").mkdir()
    run("git", "archive", "-o", old / "tar", FIRST_RELEASE, "README.md", "docs", "examples", cwd=ROOT)
    run("tar", "-xf", "tar", cwd=old)
    run_snippets(old, sealed_server, tmp_path, subtests, but={"architecture.md"})  # It shows part of a game.


@pytest.mark.conformance
def test_every_snippet_runs(sealed_server, tmp_path, subtests):
    run_snippets(ROOT, sealed_server, tmp_path, subtests)
    for mistake in (
        f"curl -s {USUAL_SERVER}/v1/nothing",
        f"curl -s {USUAL_SERVER}/graphql -d x",
        "false | cat",
    ):
        with pytest.raises(AssertionError):
            run_shell(mistake, sealed_server, tmp_path)


def test_every_graphql_block_fits_the_schema():
    schema = graphql.build_schema(graphql_schema().as_str())
    documents = [block for page in pages_in(ROOT) for block in blocks(page, "graphql")]
    assert documents
    assert [error for block in documents for error in graphql.validate(schema, graphql.parse(block))] == []


def test_the_tutorial_builds_the_example_game():
    page, example = ROOT / "docs/adding-a-game.md", ROOT / "examples/liars_dice"
    *steps, first_test, last_test = blocks(page, "python")
    assert "\n\n".join(steps) == (example / "liars_dice.py").read_text(encoding="utf-8")
    assert blocks(page, "toml") == [(example / "pyproject.toml").read_text(encoding="utf-8")]
    tests = (example / "test_liars_dice.py").read_text(encoding="utf-8")
    assert tests.startswith(first_test)
    assert tests.endswith(last_test)


def test_the_kits_page_has_every_name_that_it_exports():
    page = (ROOT / "docs/kit.md").read_text(encoding="utf-8")
    assert {*kit.__all__, *testing.__all__} - set(re.findall(r"`(\w+)", page)) == set()


def test_every_file_that_the_architecture_page_names_exists():
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    paths = set(re.findall(r"`([\w/]+(?:\.py|/))`", page)) - {"service/taleloom/", "core_rs/"}
    assert len(paths) > 30
    assert [path for path in paths if not (ROOT / "service/taleloom" / path).exists()] == []
