import type { Flight } from './flight.ts';
import type { Figure, Picture } from './picture.ts';
import { SCREEN } from './ranges.ts';
import type { Part } from './shapes.ts';

const ENTITIES: Record<string, string> = {
  '<': '&lt;',
  '>': '&gt;',
  '&': '&amp;',
  '"': '&quot;',
  "'": '&apos;',
};

function escape(text: string): string {
  return text.replace(/[<>&"']/g, (character) => ENTITIES[character] ?? character);
}

/** `content` is markup. Attributes are escaped here, and those that are undefined are left out. */
function element(
  name: string,
  attributes: Record<string, string | number | undefined>,
  content: string = '',
): string {
  const written = Object.entries(attributes).map(([key, value]) =>
    value === undefined ? '' : ` ${key}="${escape(String(value))}"`,
  );
  return `<${name}${written.join('')}${content === '' ? '/>' : `>${content}</${name}>`}`;
}

function writePart({ path, fill, stroke, width, opacity }: Part): string {
  return element('path', { d: path, fill, stroke, 'stroke-width': width, opacity });
}

function writeFigure({ kind, shape, x, y, angle = 0, scale = 1 }: Figure, flight?: Flight): string {
  const route = flight?.points.map((point) => `${point.x - x} ${point.y - y}`).join('L');
  const motion = flight
    ? element('animateMotion', { path: `M${route}Z`, dur: `${flight.seconds}s`, repeatCount: 'indefinite' })
    : '';
  const transform = `translate(${x} ${y}) rotate(${angle}) scale(${scale})`;
  return element('g', { class: kind, transform }, shape.map(writePart).join('') + motion);
}

/** A whole SVG file, with no script, style or link in it. With `flights` its aliens move. */
export function pictureToSvg(
  { sky, figures, caption, description }: Picture,
  flights: Flight[] = [],
): string {
  const { width, height } = SCREEN;
  const aliens = figures.filter(({ kind }) => kind === 'alien');
  const stops = sky.map((color, offset) => element('stop', { offset, 'stop-color': color }));
  const { text, x, y, size, font, fill } = caption;
  const lines = [
    element('title', {}, 'Asteroids'),
    element('desc', {}, escape(description)),
    element('linearGradient', { id: 'sky', x2: 0, y2: 1 }, stops.join('')),
    element('rect', { width, height, fill: 'url(#sky)' }),
    ...figures.map((figure) => writeFigure(figure, flights[aliens.indexOf(figure)])),
    element(
      'text',
      { x, y, fill, 'font-size': size, 'font-family': font, 'text-anchor': 'middle' },
      escape(text),
    ),
  ];
  const root = {
    xmlns: 'http://www.w3.org/2000/svg',
    viewBox: `0 0 ${width} ${height}`,
    width,
    height,
    role: 'img',
    fill: 'none',
    'stroke-linecap': 'round',
    'stroke-linejoin': 'round',
  };
  return `<?xml version="1.0" encoding="UTF-8"?>\n${element('svg', root, `\n${lines.join('\n')}\n`)}\n`;
}
