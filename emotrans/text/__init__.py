"""Segmentation, words, protected spans and language."""
