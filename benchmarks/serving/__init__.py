"""How fast `detente serve` answers: its pages, its endpoint, and under load."""
