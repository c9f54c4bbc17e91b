"""The order of the pages found. `weights` states the whole model."""
