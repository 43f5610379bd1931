import { expect, test } from 'vitest';
import { parseRoomLink } from './address.ts';

test.each([
  [' AB3K ', undefined, undefined],
  ['ab3k#invite=xyz', undefined, 'xyz'],
  ['http://host:8080/rooms/ab3k', 'http://host:8080/', undefined],
  ['host:8080/rooms/ab3k/', 'http://host:8080/', undefined],
  ['<https://host/arcade/rooms/ab3k?from=chat#invite=xyz>.', 'https://host/arcade/', 'xyz'],
])('%s names the room, and its server and invite if it has them', (text, server, invite) => {
  const link = parseRoomLink(text);
  expect([link.roomId, link.server?.href, link.invite]).toEqual(['ab3k', server, invite]);
});

test.each(['', 'http://host/', 'ftp://host/rooms/ab3k', 'two words', 'x'.repeat(65)])(
  '"%s" is refused with an example of a link',
  (text) => expect(() => parseRoomLink(text)).toThrow('/rooms/ID'),
);
