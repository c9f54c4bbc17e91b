"""Sites and URLs: what to fetch, and when."""
