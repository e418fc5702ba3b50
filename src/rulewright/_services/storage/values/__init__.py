"""Typed values as JSON data, and back."""
