"""The review desk, visitors' reports and appeals."""
