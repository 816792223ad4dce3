from pips_logic.cli.kb.managing import DATES_HELP as DATES_HELP
from pips_logic.cli.kb.managing import difficulty_option as difficulty_option
from pips_logic.cli.kb.managing import neither_date_nor_difficulty as neither_date_nor_difficulty
