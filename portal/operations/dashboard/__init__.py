"""The operator's screens in the admin: the dashboard, the sites and the URLs."""
