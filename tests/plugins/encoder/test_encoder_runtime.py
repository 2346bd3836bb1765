import json
import os
import shutil
import subprocess
import sys

import pytest

from sieve import SieveError
from sieve_encoder import runtime

WATCH = """
import os, sys

class Watch:
    def find_spec(self, name, path=None, target=None):
        if name == "onnxruntime":
            print("telemetry off:", os.environ.get("ORT_DISABLE_TELEMETRY"))

sys.meta_path.insert(0, Watch())
"""


@pytest.mark.parametrize(
    "way",
    [
        "import sieve; sieve.load()('Ada lost her key.')",
        "from sieve.cli import main; sys.argv[1:] = ['resolve', '-']; main()",
    ],
)
def test_telemetry_is_off_before_onnxruntime_is_imported(way):
    environment = os.environ | {"ORT_DISABLE_TELEMETRY": "0"}
    command = [sys.executable, "-c", WATCH + way]
    run = subprocess.run(command, input=b"Ada lost her key.", env=environment, capture_output=True)
    assert b"telemetry off: 1" in run.stdout and not run.returncode


def test_a_version_follows_the_content_not_the_place_or_time(tmp_path):
    small = runtime.load("small")
    copy = shutil.copytree(small.folder, tmp_path / "copy", copy_function=shutil.copy)
    assert runtime.load(copy) is runtime.load(str(copy)) is not small
    assert runtime.load(copy).version == small.version
    settings = json.loads((copy / "settings.json").read_text())
    (copy / "settings.json").write_text(json.dumps(settings | {"window": 100}))
    os.utime(copy / "settings.json", (1, 1))
    assert runtime.load(copy).version != small.version


def test_a_wrong_or_damaged_encoder_is_named(tmp_path):
    with pytest.raises(SieveError, match="no encoder 'smal'; name a folder, or .*small"):
        runtime.load("smal")
    with pytest.raises(SieveError, match="settings.json: not an encoder's settings"):
        runtime.load(tmp_path)
    shutil.copy(runtime.load("small").folder / "settings.json", tmp_path)
    (tmp_path / "pairs.onnx").write_text("cut short")
    with pytest.raises(SieveError, match="pairs.onnx: missing or damaged"):
        runtime.load(tmp_path).run("pairs")
