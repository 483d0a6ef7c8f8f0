"""Sessions, each read as a story. They are made of what the `ONLOOKER` sees and nothing else."""
