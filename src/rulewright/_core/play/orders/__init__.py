"""Who may give orders, and how orders are listed, read and admitted."""
