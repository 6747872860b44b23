"""The commands of project.yml. Run them from the repository root, with `python -m`."""
