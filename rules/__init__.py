"""The shipped packs. This file only lets the wheel carry them."""
