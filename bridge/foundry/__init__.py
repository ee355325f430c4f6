"""The Foundry module. This file only lets the wheel carry it."""
