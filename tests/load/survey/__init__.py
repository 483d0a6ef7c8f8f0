"""Every URL and command, measured in one campaign by a process of its own."""
