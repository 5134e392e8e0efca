"""Sets a model's text in the house's style."""
