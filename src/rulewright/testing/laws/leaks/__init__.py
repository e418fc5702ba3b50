"""The law ``leak``: nothing that a side is sent depends on what it cannot see."""
