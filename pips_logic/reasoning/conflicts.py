from pips_logic.conflicts import fewest_to_drop

__all__ = ["fewest_to_drop"]
