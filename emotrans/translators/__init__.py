"""Translation engines, and the store of their models."""
