"""Until `show` imports these from `pictures`."""

from pips_logic.cli.pictures import pdf_options, save_pdf

__all__ = ["pdf_options", "save_pdf"]
