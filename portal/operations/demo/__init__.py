"""A small sample web, served on loopback, for `up --demo` and the tests."""
