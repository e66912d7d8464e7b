"""The SQLite file: its tables, transactions and bulk access. No game rules live here."""
