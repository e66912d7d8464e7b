"""Commands that keep the generated parts of the repository fresh."""
