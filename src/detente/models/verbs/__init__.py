"""The verbs of each language's news, with their static vectors and WordNet antonyms."""
