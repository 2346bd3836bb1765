"""The command, and whom its server answers."""

import json
import re
import socket

import pytest
from reviewing import TALE, at, fetch, server

MOVE = {"action": "move", "mention": at("[She] thanked"), "to": at("Ada Quill")}


def test_only_its_own_page_is_answered_and_a_kill_loses_nothing(write, tmp_path, sieve):
    with server(tmp_path, write("tale.txt", TALE), "-r", "rules") as address:
        origin, token = re.fullmatch(r"(http://127\.0\.0\.1:\d+)/(\w{32})/", address).groups()
        corrections = f"{address}api/documents/0/corrections"
        refused = [
            fetch(f"{origin}/"),
            fetch(f"{origin}/api/documents/0"),
            fetch(f"{origin}/{token[:-1]}/api/documents/0"),
            fetch(f"{address}api/documents/0", Host="rebound.example"),
            fetch(corrections, MOVE, Origin="http://elsewhere.example"),
            fetch(corrections, MOVE, Origin="null"),
        ]
        assert [each.status for each in refused] == [403] * 6
        assert not any(b"Ada" in each.content or token.encode() in each.content for each in refused)
        assert "default-src 'none'" in fetch(address).getheader("Content-Security-Policy")
        for path in "tale.txt", "review/app.py", "review/web/../app.py", "review/web/%2e%2e/app.py":
            assert fetch(address + path).status == 404
        bad = b"[", b"[1]", {"action": "burn"}, MOVE | {"mention": [5, 2]}, MOVE | {"to": [0, 1]}
        assert [fetch(corrections, data).status for data in bad] == [400] * 5
        assert fetch(f"{address}api/documents/7").status == 400
        assert fetch(f"{address}api/rules", b"", **{"Content-Length": "99000000"}).status == 413
        assert [path.name for path in tmp_path.iterdir()] == ["tale.txt"]
        assert (
            "Moved “She”" in json.loads(fetch(corrections, MOVE, Origin=origin).content)["message"]
        )
    assert (tmp_path / "review-rules.yaml").read_text().startswith("extends: rules\n")
    assert "Ada Quill thanked" in sieve("rewrite", "tale.txt", "-r", "review-rules.yaml").out


@pytest.mark.parametrize(
    ("ruleset", "cause"),
    [
        ("litrary", "did you mean 'literary'"),
        ("nowhere/mine.yaml", "folder doesn't exist"),
        ("tale.txt", "is an input too"),
        ("broken.yaml", "broken.yaml:2: "),
    ],
)
def test_a_ruleset_that_cannot_keep_corrections_is_refused_at_once(sieve, write, ruleset, cause):
    write("tale.txt", TALE), write("broken.yaml", "extends: default\ndrop: [rankd]\n")
    assert cause in sieve("review", "tale.txt", "-r", ruleset).refusal()


def test_a_port_in_use_is_named(sieve, write):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = sieve("review", write("tale.txt", TALE), "--port", port)
    assert f"port {port}: it is in use" in done.refusal()
