"""Models, metrics and ways to choose between models."""
