"""Fine-tuning a Marian model, or training a new one. Translating never imports this package."""
