"""Sweeps, for any game that can count. The name `sweeps` is taken by a public function."""
