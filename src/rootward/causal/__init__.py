"""One graph of every signal's anomalies: merging, the search for edges, the choice of roots, confidence and verdict."""
