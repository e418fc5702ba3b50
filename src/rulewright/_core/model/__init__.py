"""The values of a game: board, unit, order, question, dice, state, event and refusal."""
