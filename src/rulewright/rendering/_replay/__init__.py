"""A match as the frames of a web page, which the replay and the live page share."""
