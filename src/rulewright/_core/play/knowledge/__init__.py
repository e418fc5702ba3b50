"""The one place that decides what a side may know."""
