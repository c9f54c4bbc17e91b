"""What every public page shares: layout, languages and security headers."""
