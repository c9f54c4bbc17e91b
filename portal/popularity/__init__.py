"""PageRank and clicks."""
