"""Running a pass over chunks of articles: in this process, on all cores, or on a cluster."""
