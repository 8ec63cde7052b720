"""The read-only web server over a store: SPARQL, a JSON API, reconciliation and the explorer."""
