"""The command line and the review desk."""
