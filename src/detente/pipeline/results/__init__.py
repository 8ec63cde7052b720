"""The results of the corpus models as RDF, one module for each family of them."""
