"""Typed values, states and events as JSON data, and back."""
