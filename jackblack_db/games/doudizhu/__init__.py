"""Dou Dizhu (Fight the Landlord): one player against two, racing to shed cards."""
