"""What owners see and do. Every view of one site is behind `access.owner_view`."""
