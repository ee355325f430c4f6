"""Rounds and turns, for Foundry's tracker and for simulated fights."""
