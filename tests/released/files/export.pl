% puzzle(Date, Difficulty, Regions, Dominoes, Placement), with nil for what is not known.
:- discontiguous puzzle/5, puzzle_constructor/3.

puzzle_constructor(20300101, easy, 'Zo\xEB\ O\x27\Example').
puzzle(20300101, easy,
  [region(less, 3, [[0,0],[1,0]]),
   region(equals, nil, [[0,1],[0,2],[1,2]]),
   region(empty, nil, [[0,3]]),
   region(unequal, nil, [[1,3],[2,3]]),
   region(sum, 4, [[2,0]]),
   region(greater, 8, [[2,1],[2,2]]),
   region(sum, 0, [[3,1]])],
  [[0,4],[2,4],[0,1],[1,1],[2,3],[5,2]],
  [[[3,1],[2,1]],[[1,0],[2,0]],[[0,0],[0,1]],[[0,2],[1,2]],[[0,3],[1,3]],[[2,2],[2,3]]]).

puzzle(20300102, hard,
  [region(sum, 5, [[0,0],[0,1]])],
  [[0,5]],
  [[[0,1],[0,0]]]).
