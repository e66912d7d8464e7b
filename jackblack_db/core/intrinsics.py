"""Small functions for loops, each of which the compiler replaces with one machine instruction."""


def unsigned(index: int) -> int:
    """Tell compiled code that an index is not negative, which spares it a check."""
    return index


def highest_bit(mask: int) -> int:
    """Return the position of the highest bit that is set, counted from 0."""
    return mask.bit_length() - 1
