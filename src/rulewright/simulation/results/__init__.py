"""What is made of the games of a run: sums, intervals, tables, plots and CSV."""
