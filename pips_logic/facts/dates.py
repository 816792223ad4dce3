from pips_logic.facts.base import is_meant_as_dates as is_meant_as_dates
from pips_logic.facts.base import read_range as read_range
