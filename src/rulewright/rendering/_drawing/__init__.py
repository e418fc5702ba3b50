"""Drawing one position: the board, its units and marks, and what lies under it, as SVG shapes."""
