import json
import signal
import socket
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

import pytest

from jackblack_db.store.schema.catalogue import load_catalogue
from tests.helpers import PATIENCE, finish, query, start

ODD_NAME = "my runs?#%41.db"


def fetch(address):
    with build_opener(ProxyHandler({})).open(address, timeout=PATIENCE) as response:
        return response.read().decode()


def test_browse_serves_the_saved_queries_and_cannot_write(cli):
    cli("simulate", "--db", ODD_NAME)
    server = start("browse", "--port", "0", "--db", ODD_NAME)
    try:
        address = server.stdout.readline().strip()
        assert address.startswith("http://127.0.0.1:")
        cli("simulate", "--trials=2", "--db", ODD_NAME)
        for name, saved in load_catalogue().queries.items():
            rows = json.loads(fetch(f"{address}/{name}.json"))["rows"]
            assert list(map(tuple, rows)) == query(saved["sql"], db=ODD_NAME)
        assert "What the card finally counted." in fetch(f"{address}/draws")
        with pytest.raises(HTTPError, match="400"):
            fetch(f"{address}.json?{urlencode({'sql': 'DELETE FROM runs'})}")
    finally:
        server.send_signal(signal.SIGINT)
        finish(server, code=130)


def test_a_port_in_use_is_a_clear_error(cli):
    cli("simulate")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "in use" in cli("browse", "--port", taken.getsockname()[1], code=1).err
