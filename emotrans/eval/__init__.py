"""Measures of translations and classifiers."""
