/** Each glyph is strokes on a grid 4 wide and 6 tall. A stroke is a run of `xy` digit pairs. */
const GLYPHS: Record<string, string> = {
  0: '103041453616050110',
  1: '112026 1636',
  2: '0110304142050646',
  3: '01103041423323 334445361605',
  4: '3630030444',
  5: '400002324345361605',
  6: '30100105163645433202',
  7: '00404116',
  8: '13020110304142331304051636454433',
  9: '16364541301001031444',
  A: '0602204246 0444',
  B: '06003041423303 3344453606',
  C: '4130100105163645',
  D: '00304145360600',
  E: '40000646 0333',
  F: '400006 0333',
  G: '41301001051636454323',
  H: '0006 4046 0343',
  I: '1030 2026 1636',
  J: '4045361605',
  K: '0006 400346',
  L: '000646',
  M: '0600234046',
  N: '06004640',
  O: '103041453616050110',
  P: '06003041423303',
  Q: '103041453616050110 2446',
  R: '06003041423303 2346',
  S: '413010010213334445361605',
  T: '0040 2026',
  U: '000516364540',
  V: '002640',
  W: '0016233640',
  X: '0046 4006',
  Y: '002340 2326',
  Z: '00400646',
  '+': '0343 2125',
};

const GLYPH = { width: 4, height: 6, advance: 6 };

export type Alignment = 'left' | 'center' | 'right';
const SHARE_BEFORE: Record<Alignment, number> = { left: 0, center: 0.5, right: 1 };

/** Digits and capitals as a vector monitor draws them: SVG path data whose top is at y = 0. Anything else is a space. */
export function letteringPath(text: string, height: number, align: Alignment = 'left'): string {
  const unit = height / GLYPH.height;
  const start = -SHARE_BEFORE[align] * ((text.length - 1) * GLYPH.advance + GLYPH.width);
  const strokes = Array.from(text, (character, place) => {
    const point = ([x, y]: string): string =>
      [start + place * GLYPH.advance + Number(x), Number(y)]
        .map((value) => (value * unit).toFixed(1))
        .join(' ');
    return (GLYPHS[character]?.split(' ') ?? []).map(
      (stroke) => `M${stroke.match(/../g)?.map(point).join('L')}`,
    );
  });
  return strokes.flat().join('');
}
