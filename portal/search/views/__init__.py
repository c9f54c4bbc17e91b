"""The pages, the API and the feed, all over the one `service.search`."""
