"""Turn news into a knowledge graph of who supports or opposes whom."""
