"""Reading a page's answer, tables and rounds without a browser."""

from dataclasses import dataclass, field
from html.parser import HTMLParser


@dataclass
class Table:
    title: str
    columns: list[str] = field(default_factory=list)
    rows: list[list[str]] = field(default_factory=list)


@dataclass
class ParsedPage:
    """The parts of a long table are joined. `rounds` has each round's heading, then its hands."""

    answer: str = ""
    tables: list[Table] = field(default_factory=list)
    rounds: list[list[str]] = field(default_factory=list)

    def table(self, title):
        [found] = (table for table in self.tables if table.title == title)
        return found


class _Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.page, self.text, self.row = ParsedPage(), "", []
        self.heading, self.is_answer, self.is_in_head, self.is_in_round = "", False, False, False

    def handle_starttag(self, tag, attrs):
        if tag in ("h2", "h3", "caption", "td", "th", "p"):
            self.text, self.is_answer = "", ("class", "answer") in attrs
        elif tag == "tr":
            self.row = []
        elif tag == "thead":
            self.is_in_head = True
        elif tag == "article":
            self.is_in_round = True
            self.page.rounds.append([])

    def handle_data(self, data):
        self.text += data

    def handle_endtag(self, tag):
        text = " ".join(self.text.split())
        if self.is_in_round:
            self.is_in_round = tag != "article"
            if tag in ("h3", "p"):
                self.page.rounds[-1].append(text)
        elif tag in ("h2", "caption"):
            self.heading = text
        elif tag == "p" and self.is_answer:
            self.page.answer = text
        elif tag in ("td", "th"):
            self.row.append(text)
        elif tag == "thead":
            self.is_in_head = False
            if self.heading is not None:
                self.page.tables.append(Table(self.heading, self.row))
                self.heading = None
        elif tag == "tr" and not self.is_in_head:
            self.page.tables[-1].rows.append(self.row)


def parsed(html):
    parser = _Parser()
    parser.feed(html)
    return parser.page
