"""The games, a folder each, behind the protocol in `protocol.py`."""
