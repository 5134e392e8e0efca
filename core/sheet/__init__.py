"""A job's sources and translations, as the house style and the checks read them."""
