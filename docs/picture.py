"""Draw the README's picture from a real report: python docs/picture.py"""

import re
from io import StringIO
from pathlib import Path

import sieve
from sieve.reports import resolution, terminal

folder = Path(__file__).parent
text = (folder / "story.txt").read_text("utf-8")
result = sieve.load()(sieve.Document("story", text))
console = terminal.console(record=True, width=96, file=StringIO())
for part in resolution.parts(text, result):
    console.print(part)
    console.print()
picture = console.export_svg(title="sieve resolve docs/story.txt", unique_id="report")
offline = re.sub(r"@font-face \{.*?\}", "", picture, flags=re.DOTALL)
(folder / "report.svg").write_text(offline, "utf-8")
