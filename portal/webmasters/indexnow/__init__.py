"""IndexNow (indexnow.org), by which a site announces the URLs that changed."""
