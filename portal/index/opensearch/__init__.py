"""The engine for many machines: OpenSearch, in shards with replicas."""
