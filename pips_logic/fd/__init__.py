"""Constraints for miniKanren, in the manner of cKanren. They know no puzzle.

A constraint is a goal. It is kept in the state, where it narrows the values that its variables may
take, now and after every later goal. `label` then tries the values that are left.

`goals` has the constraints, `propagators` how each narrows, and `store` how they ride in a state.
"""

from pips_logic.fd.domains import Function as Function
from pips_logic.fd.goals import all_within as all_within
from pips_logic.fd.goals import confined as confined
from pips_logic.fd.goals import dif as dif
from pips_logic.fd.goals import different as different
from pips_logic.fd.goals import either as either
from pips_logic.fd.goals import equal as equal
from pips_logic.fd.goals import equal_at as equal_at
from pips_logic.fd.goals import exactly_one as exactly_one
from pips_logic.fd.goals import less as less
from pips_logic.fd.goals import linear as linear
from pips_logic.fd.goals import maps as maps
from pips_logic.fd.goals import only_at as only_at
from pips_logic.fd.goals import same_items as same_items
from pips_logic.fd.goals import together as together
from pips_logic.fd.goals import total as total
from pips_logic.fd.goals import within as within
from pips_logic.fd.labelling import label as label
from pips_logic.fd.labelling import observed as observed
from pips_logic.fd.labelling import probed as probed
from pips_logic.fd.labelling import tell_of_work as tell_of_work
from pips_logic.fd.labelling import within_time as within_time
from pips_logic.fd.terms import Unknown as Unknown
