"""The `checkroom` command: serving, the data folder, backups and the demo."""
