"""What bluff decks need beyond the readers that both games share."""
