"""One parse of each passage, and what the models of language read from it."""
