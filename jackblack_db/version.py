__version__ = "0.5.0"
FIRST_RELEASE = "0.1.0"
RELEASES_BEFORE_0_3 = (FIRST_RELEASE, "0.2.0")
"""What these stored is still read and replayed in their way, where 0.3.0 has corrected it."""
RELEASES_BEFORE_0_4 = (*RELEASES_BEFORE_0_3, "0.3.0")
"""Their runs keep the text that they printed, and their sweeps have no counts by case."""
