"""The values, the checker and the small tools that every other part uses."""
