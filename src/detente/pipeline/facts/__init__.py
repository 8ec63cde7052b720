"""From a partial list of people and a store's news to candidates for the rest."""
