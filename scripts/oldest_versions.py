"""Print the oldest version that pyproject.toml allows of each dependency, as pip constraints."""

import re
import tomllib
from itertools import chain
from pathlib import Path

if __name__ == "__main__":
    text = (Path(__file__).resolve().parent.parent / "pyproject.toml").read_text("utf-8")
    project = tomllib.loads(text)["project"]
    for requirement in chain(project["dependencies"], *project["optional-dependencies"].values()):
        if found := re.match(r"([\w-]+)(?:\[.*])?>=([\d.]+)", requirement):
            print(f"{found[1]}=={found[2]}")
