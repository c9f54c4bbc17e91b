"""The commands and the dashboard with which an operator runs the portal."""
