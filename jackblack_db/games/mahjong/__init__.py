"""Mahjong: hands are dealt and analysed, not played out."""
