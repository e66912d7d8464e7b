"""The file itself: whose it is, connections to it, transactions and upkeep."""
