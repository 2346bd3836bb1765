"""Time what each format adds to `rewrite`: reading, finding the prose, and writing back.

Usage: python tests/benchmarks/documents.py [COUNT...]. Each size runs in a process of its own.
No model runs: one pronoun of each paragraph or row is replaced.
"""

import csv
import json
import re
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

TEXT = "Zoë Quill founded the firm in 1998, and she ran it from a mill by the river. " * 2
CUE = "1\n00:00:01.000 --> 00:00:02.000\n"
FRAMES = {
    "txt": "{}\n\n",
    "md": "**A** [link](to) `code`: {}\n\n",
    "html": '<p class="a"><b>A</b> &amp; <code>b</code>: {}</p>\n',
    "srt": CUE + "<i>{}</i>\n\n",
    "vtt": CUE + "<v Ada>{}\n\n",
}
ENDINGS = *FRAMES, "docx", "csv", "jsonl", "json", "parquet"


def make(path, count):
    ending, rows = path.suffix[1:], [{"id": n, "text": TEXT} for n in range(count)]
    if ending in FRAMES:
        path.write_text(FRAMES[ending].format(TEXT) * count, "utf-8")
    elif ending == "docx":
        import docx

        document = docx.Document()
        last = document.add_paragraph()
        for _ in rows:
            last.insert_paragraph_before(TEXT)
        document.save(path)
    elif ending == "csv":
        with path.open("w", encoding="utf-8", newline="") as stream:
            csv.writer(stream).writerows([("id", "text"), *map(dict.values, rows)])
    elif ending == "parquet":
        from pyarrow import Table, parquet

        parquet.write_table(Table.from_pylist(rows), path)
    else:
        path.write_text(json.dumps(rows) if ending == "json" else "\n".join(map(json.dumps, rows)))


def measure(path):
    from dataclasses import replace

    import sieve
    from sieve.batch import inputs, restoring, writing
    from sieve.batch.changes import Restore
    from sieve.data.prose import Change
    from sieve.io.prose import extracted

    resolver = sieve.load("all-singletons")

    class Replace(Restore):
        def output(self, sample):
            prose = extracted(sample.document, resolver.registry.formats).prose
            found = list(re.finditer(r"\bshe\b", prose.text))[::2]
            return json.dumps({"made": [prose.place(Change(*s.span(), "Zoë")) for s in found]})

    start = time.process_time()
    (file,) = inputs.find([path], resolver.registry)
    files = [replace(file, target=path.with_stem("new"))]
    done = restoring.to_targets(
        Replace(resolver, {}, "source"), files, 1, lambda _: None, writing.Progress()
    )
    assert not done.errors, done.errors
    peak = re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]
    print(f"{time.process_time() - start:.2f} s, {int(peak) >> 10} MB")


def main(counts):
    print("| Format | " + " | ".join(f"{count:,}" for count in counts) + " |")
    print("|---" * (len(counts) + 1) + "|")
    for ending in ENDINGS:
        cells = []
        for count in counts:
            with TemporaryDirectory() as folder:
                make(path := Path(folder, f"a.{ending}"), count)
                command = [sys.executable, __file__, "--measure", path]
                cells.append(subprocess.check_output(command, text=True).strip())
        print(f"| `{ending}` | " + " | ".join(cells) + " |", flush=True)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--measure"]:
        measure(Path(sys.argv[2]))
    else:
        main([int(count) for count in sys.argv[1:]] or [10, 3_000, 30_000])
