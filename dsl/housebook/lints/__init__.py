"""Mistakes in rules that load. Each lint is a function from a `Subject` to diagnostics."""
