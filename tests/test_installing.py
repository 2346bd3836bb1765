"""What is installed works outside the checkout."""

import os
import re
import subprocess
import sys
import tomllib
from urllib.parse import urljoin
from urllib.request import ProxyHandler, build_opener

import pytest

from conftest import ROOT


def test_every_package_is_listed():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]
    found = {
        ".".join([name, *file.parent.relative_to(ROOT / folder).parts])
        for name, folder in settings["package-dir"].items()
        for file in (ROOT / folder).rglob("*.py")
    }
    assert found == set(settings["packages"])


def check_the_review_page(sieve, folder):
    """The page comes with every script and style that it names, and resolves its text."""

    def get(address):
        with build_opener(ProxyHandler({})).open(address, timeout=300) as answer:
            return answer.read().decode()

    command = [sieve, "review", "a.txt", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            home = server.stdout.readline().strip()
            wanted, seen = {home}, set()
            while wanted:
                seen.add(address := wanted.pop())
                named = re.findall(r'"([\w./]+\.(?:js|css|svg))"', get(address))
                wanted |= {urljoin(address, name) for name in named} - seen
            assert {"main.js", "reader.js"} <= {address.split("/")[-1] for address in seen}
            assert '"its"' in get(f"{home}api/export/json")
        finally:
            server.kill()


@pytest.mark.skipif(
    not os.environ.get("SIEVE_INSTALL_TESTS"), reason="installs packages; set SIEVE_INSTALL_TESTS=1"
)
def test_the_wheel_a_git_url_and_the_example_plugin_install_cleanly(tmp_path, write):
    def run(*command):
        return subprocess.check_output(
            command, cwd=tmp_path, text=True, env=os.environ | {"COLUMNS": "120"}
        )

    run("git", "clone", "-q", ROOT, "clone")
    run(sys.executable, "-m", "venv", "clean")
    pip, sieve = [tmp_path / "clean/bin/pip", "-q"], tmp_path / "clean/bin/sieve"
    run(*pip, "wheel", "--no-deps", "./clone")
    (wheel,) = tmp_path.glob("*.whl")
    assert wheel.stat().st_size < 40_000_000
    write("a.txt", 'Acme Corp. (the "Supplier") sells bolts. The Supplier keeps its prices low.')
    write("c.txt", "Ada lost her key.")
    for source in wheel, f"git+{(tmp_path / 'clone').as_uri()}":
        run(*pip, "install", source)
        assert "[its]" in run(sieve, "resolve", "a.txt", "--no-cache")
        assert "Ada's key" in run(sieve, "rewrite", "c.txt")
        run(*pip, "install", "coref-sieve[large,review]")
        check_the_review_page(sieve, tmp_path)
        if os.environ.get("SIEVE_HUB_TESTS"):
            assert "[her]" in run(sieve, "resolve", "c.txt", "--ruleset", "large", "--no-cache")
        run(*pip, "uninstall", "--yes", "coref-sieve")
    run(*pip, "install", wheel)
    run(*pip, "install", "./clone/plugins/example", "pytest")
    assert "respectively" in run(sieve, "rules", "contracts")
    write(
        "a.txt", 'Acme and Birch ("Supplier" and "Buyer", respectively) agree. The Supplier pays.'
    )
    assert "terms-in-order" in run(
        sieve, "explain", "a.txt", "-r", "contracts", "-m", "The Supplier"
    )
    write("b.yaml", "passes: [{name: ranked, rank: {features: [respectively]}}]")
    assert '"respectively": 1.0' in run(sieve, "features", "a.txt", "-r", "b.yaml")
    assert "2 passed" in run(tmp_path / "clean/bin/pytest", "clone/plugins/example/tests")
