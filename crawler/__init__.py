"""The Scrapy project: fetches what the frontier says is due, and stores the answers."""
