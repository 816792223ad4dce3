"""Pictures of boards: `terminal` as text, `svg` for pages, and `booklet` as PDF, to print."""
