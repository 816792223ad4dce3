"""The imperative search."""
