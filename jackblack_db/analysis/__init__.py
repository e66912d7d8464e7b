"""Questions about stored runs that go beyond one report."""
