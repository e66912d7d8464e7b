"""Plain data as text: tables, CSV, JSON and sentences."""
