"""Pictures of boards: `terminal` draws them as text, and `svg` for pages and print."""
