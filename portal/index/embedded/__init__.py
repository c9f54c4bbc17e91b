"""The engine that needs nothing installed: Tantivy, in the data folder."""
