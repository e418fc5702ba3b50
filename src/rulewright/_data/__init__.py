"""The second floor: reading and writing files, and turning their data into typed values."""
