"""Rule text that is written for the GM, from an outcome on the screen."""
