"""Machine translation that keeps the feeling of a text."""
