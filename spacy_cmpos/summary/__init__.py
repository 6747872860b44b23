"""What a collection of posts is like: its languages, its mixing and its commonest words."""
