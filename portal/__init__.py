"""The Django project, with a package for each stage of a page's way."""
