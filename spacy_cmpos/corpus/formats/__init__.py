"""A reader and a writer for each file format, and the table that lists them."""
