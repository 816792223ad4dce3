% The top row adds up to 7, and the bottom row is all equal.
puzzle(20240101, easy,
  [region(sum, 7, [[0,0],[0,1]]), region(equals, nil, [[1,0],[1,1]])],
  [[3,1],[4,1]],
  _).
