"""The recipe of the bundled model `compact`. Run it from the repository root."""
