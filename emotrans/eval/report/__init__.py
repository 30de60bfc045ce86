"""The reports: one layout of the scores, as text and as a page."""
