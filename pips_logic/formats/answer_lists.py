from pips_logic.formats.answers import SavedAnswer as SavedAnswer
from pips_logic.formats.answers import pair_answers as pair_answers
from pips_logic.formats.answers import split_answers as split_answers
