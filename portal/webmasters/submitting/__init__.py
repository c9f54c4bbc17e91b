"""Taking URLs from the public: who may have what fetched, and when."""
