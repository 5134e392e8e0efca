"""The engine. It knows nothing of the screen or the command line."""
