"""Plain data as self-contained HTML pages."""
