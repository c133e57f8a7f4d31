"""Containers for data, and what prepares them for a model."""
