"""`check` and `explain`: for those who write JackBlack, or mark it."""

from typer import Typer

app = Typer()
