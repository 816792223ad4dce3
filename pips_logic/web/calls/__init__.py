"""What the page can ask. Each call takes a `Request` and gives JSON values."""
