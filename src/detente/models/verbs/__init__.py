"""The commonest verbs of each language, with their static vectors and WordNet antonyms."""
