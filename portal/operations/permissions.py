"""Django's own permissions on sites also govern the dashboard, the URLs and the metrics."""

VIEW = "frontier.view_site"
ADD = "frontier.add_site"
CHANGE = "frontier.change_site"
DELETE = "frontier.delete_site"
