from hypothesis import strategies as st

_coordinates = st.integers(-1, 4) | st.sampled_from([-999_999, 50])
cells = st.tuples(_coordinates, _coordinates)
faulty_placements = st.lists(st.none() | st.tuples(cells, cells), max_size=6)
