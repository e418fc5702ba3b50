"""Translating sentences and names with Fluent catalogues."""
