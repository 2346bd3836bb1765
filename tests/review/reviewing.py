"""A review to test: as a real server, or in this process without one."""

import json
import subprocess
from contextlib import contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

from conftest import SIEVE, read
from sieve.extension.registry import installed
from sieve.review.app import Api
from sieve.review.desk import Desk
from sieve.review.fields import Fields
from sieve.review.store import Store

TALE = (
    "🕰️ Ada Quill repaired clocks 🕰️ in a shop by the harbour. She liked the work.\r\n\r\n"
    "One morning Tom Reed carried in a telescope. He had found it in the attic.\r\n\r\n"
    '"Can you fix it?" Tom asked.\r\n\r\n'
    '"I will try," said Ada. She opened the telescope and cleaned its lenses.\r\n\r\n'
    "Later Mary Stone came in. She thanked Tom, and he smiled slowly.\r\n"
)
COMMENTED = "# Mine, for the harbour tales\nextends: default  # to start with\n"


def at(words, nth=0, text=TALE):
    """The span of the words; with brackets, of what is within them."""
    before, _, rest = words.rpartition("[")
    inside, _, after = rest.partition("]")
    start = -1
    for _ in range(nth + 1):
        start = text.index(before + inside + after, start + 1)
    return [start + len(before), start + len(before) + len(inside)]


class Review:
    """Calls the routes' methods as the page does."""

    def __init__(self, texts, ruleset):
        self.path = ruleset
        self.api = Api(Desk(read(texts), Store(ruleset, "default", installed(), None)))

    def __call__(self, route, document=0, **fields):
        return getattr(self.api, route)(Fields(fields, document=str(document)))

    def correct(self, action, **fields):
        return self("correct", action=action, **fields)["message"]

    def marks(self, document=0):
        return json.loads(self("marks", document, fresh="1").body)

    def entity(self, span, document=0):
        """The name of the entity with a mention there, if there is one."""
        marks = self.marks(document)
        rows = (row for row in marks["mentions"] if row[:2] == span)
        return next((marks["entities"][row[2]]["name"] for row in rows), None)


@contextmanager
def server(folder, *arguments):
    """The printed address. The server is killed at the end, with no chance to tidy up."""
    command = [*SIEVE, "review", *map(str, arguments), "--port", "0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.kill()


def fetch(address, data=None, **headers):
    parts = urlsplit(address)
    connection = HTTPConnection(parts.netloc)
    body = data if data is None or isinstance(data, bytes) else json.dumps(data)
    target = parts.path + (parts.query and f"?{parts.query}")
    connection.request("GET" if data is None else "POST", target, body, headers)
    response = connection.getresponse()
    response.content = response.read()
    connection.close()
    return response
