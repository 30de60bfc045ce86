"""Training and export. Needs the `train` extra; nothing that tags or translates imports it."""
