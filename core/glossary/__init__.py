"""Terms: what they are, where they occur, and how they come and go."""
