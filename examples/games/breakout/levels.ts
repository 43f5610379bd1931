import { COLUMNS, EMPTY, ROWS } from './constants.ts';

export interface Level {
  name: string;
  /** One character for each cell of the grid. */
  layout: string;
}

function level(name: string, picture: string): Level {
  return { name, layout: picture.replace(/\s/g, '').padEnd(COLUMNS * ROWS, EMPTY) };
}

// A letter is a plain brick's colour (see view/colors.ts). 2 and 3 need that many hits, * is a bomb and # is steel.
export const LEVELS: Level[] = [
  level(
    'Opening Night',
    `.............
     .rrrrrrrrrrr.
     .ooo*ooo*ooo.
     .yyyyyyyyyyy.
     .gg.gg*gg.gg.
     .c...c.c...c.`,
  ),
  level(
    'Balloons',
    `.....yyy.....
     ....ywyyy....
     .pp.yy*yy.cc.
     pwpp.yyy.cwcc
     pp*p..2..c*cc
     .pp...w...cc.
     ..2...w...2..
     ...w..w..w...
     ....w.w.w....
     ......2......`,
  ),
  level(
    'The Big Top',
    `......yy.....
     ......2......
     .....rwr.....
     ...rrw*wrr...
     .rrwwrrrwwrr.
     y2y2y2y2y2y2y
     .rwrw...wrwr.
     .r*rw...wr*r.
     .rwr.....rwr.
     .##.......##.`,
  ),
  level(
    'Ghost Train',
    `.....www.....
     ...wwwwwww...
     ..wwwwwwwww..
     v.ww#www#ww.v
     v.ww2www2ww.v
     .vwwwwwwwwwv.
     ..ccc*.*ccc..
     ..ccc222ccc..
     ..vvvvvvvvv..
     ..v.v.v.v.v..`,
  ),
  level(
    'Ferris Wheel',
    `.....p2p.....
     ...cc.v.cc...
     ..2.v.v.v.2..
     .c...v*v...c.
     .y*vvv#vvv*y.
     .c...v*v...c.
     ..2.v.v.v.2..
     ...cc.v.cc...
     .....p3p.....
     ....o...o....
     ..##o...o##..`,
  ),
  level(
    'Dodgems',
    `y.y.y.y.y.y.y
     ..2.......2..
     ..w.......w..
     .rr.......cc.
     .r*rr...cc*c.
     rrrrr3*3ccccc
     #222#...#222#
     .............
     ....g*g*g....
     ...ggggggg...
     ...#22222#...`,
  ),
  level(
    'Hall of Mirrors',
    `ppp.v333v.ppp
     p*p#vv*vv#p*p
     ppp#vvvvv#ppp
     222#.ccc.#222
     ...#.c*c.#...
     .g...ccc...g.
     g*g..222..g*g
     .g.........g.
     .#..3.#.3..#.`,
  ),
  level(
    'Fireworks',
    `p.p.p...c.c.c
     .p2p.....c2c.
     p2*2p...c2*2c
     .p2p..y..c2c.
     p.p.y.y.y.c.c
     ..#..o3o..#..
     ...yo3*3oy...
     .g...o3o...g.
     g*g.y.y.y.g*g
     .3....y....3.
     .#..#...#..#.`,
  ),
];
