"""Reading and writing users' files so that nothing is lost."""
