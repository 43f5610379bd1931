import { defineSpec, z } from 'fairground/game';
import { renderToString } from 'react-dom/server';
import { expect, test } from 'vitest';
import { useSnapshot } from '../match/source.ts';
import { defineView } from './define-view.tsx';

const spec = defineSpec({
  id: 'nim',
  title: 'Nim',
  options: z.strictObject({}),
  action: z.strictObject({ type: z.literal('take') }),
  view: z.object({ sticks: z.int() }),
  stage: z.never(),
});

test('a game with only a room view gets a name, artwork, instructions and a play page', () => {
  const view = defineView(spec, { RoomView: ({ source }) => <p>{useSnapshot(source).view.sticks}</p> });
  expect(view).toMatchObject({ id: 'nim', title: 'Nim', howToPlay: { controls: [] } });
  expect(view.describeRoom({})).not.toBe('');
  expect(renderToString(<view.Artwork />)).toMatch(/^<svg viewBox="0 0 320 240".*>N<\/text>/);
  expect(view.PlayPage).toBeDefined();
});
