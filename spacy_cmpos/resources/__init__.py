"""The shipped word lists, WordNet and tag maps, and the readers of users' own."""
