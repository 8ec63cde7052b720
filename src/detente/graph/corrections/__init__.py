"""People's verdicts on stances: kept in the graph, and laid over whatever the model finds."""
