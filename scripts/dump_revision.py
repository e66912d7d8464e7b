"""Keep a database as the sample of its revision: python -m scripts.dump_revision FILE.db

Run this once after adding a migration, on a small file that uses every table. The upgrade tests
then require every later release to open the sample and to print what is recorded here. A sweep or
a tournament is recorded by its figures, to which a later release may add.
"""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

SAMPLES = Path(__file__).resolve().parent.parent / "tests" / "revisions"


def printed(path: str, command: str) -> str:
    words = [sys.executable, "-m", "jackblack_db", *command.split(), "--db", path]
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def main(path: str) -> None:
    with closing(sqlite3.connect(path)) as connection:
        [(revision,)] = connection.execute("SELECT version_num FROM alembic_version")
        [(application_id,)] = connection.execute("PRAGMA application_id")
        statements = [f"PRAGMA application_id = {application_id};", *connection.iterdump()]
        commands = [f"report {run} --full" for (run,) in connection.execute("SELECT id FROM runs")]
        for table in ("sweeps", "tournaments"):
            ids = connection.execute(f"SELECT id FROM {table}")
            commands += [f"{table} show {number} --format=json" for (number,) in ids]
        markings = connection.execute("SELECT id FROM markings")
        commands += [f"report marking:{number} --format=csv" for (number,) in markings]
        logs = connection.execute("SELECT id FROM session_logs")
        commands += [f"report log:{number} --format=csv" for (number,) in logs]
    # Commands that a report suggests name the database, which has no fixed place.
    outputs = {command: printed(path, command).replace(f" --db {path}", "") for command in commands}
    # Mode "x": a released revision's sample is never made again.
    with (SAMPLES / f"{revision}.sql").open("x", encoding="utf-8") as dump:
        dump.write("\n".join(statements) + "\n")
    lines = {command: output.split("\n") for command, output in outputs.items()}
    text = json.dumps(lines, indent=1, ensure_ascii=False) + "\n"
    (SAMPLES / f"{revision}.json").write_text(text, "utf-8")


if __name__ == "__main__":
    main(sys.argv[1])
