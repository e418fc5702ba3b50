"""What hosts and tools need beyond the core: files, storage, languages, guesses and pictures."""
