"""Whether the portal is moving, and its figures: for /healthz, /metrics and the dashboard."""
