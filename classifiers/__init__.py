"""Recipes for the shipped classifiers and for the papers' tables. Run them from the repository root."""
