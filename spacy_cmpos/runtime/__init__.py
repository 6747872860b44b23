"""Running a model over many posts, with no Docs where it can be helped."""
