"""Recipes for the emotion layer's fitted data."""
