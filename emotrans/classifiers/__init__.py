"""Emotion classifiers: `tagger` runs them, `networks` defines them and `training` makes them."""
