"""The alias index on an Elasticsearch or OpenSearch server."""
