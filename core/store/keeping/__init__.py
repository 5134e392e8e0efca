"""Jobs that leave a work or come into one: packed, set aside, or erased."""
