"""Queries in Prolog's syntax, run as miniKanren goals. This is no Prolog: it has no clauses."""
