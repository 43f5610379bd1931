import { expect, test, vi } from 'vitest';
import { Calendar } from './calendar.ts';

test.each([
  ['Europe/Stockholm', '2030-03-31T21:59:00Z', '2030-03-31', '2030-03-25'],
  ['Europe/Stockholm', '2030-03-31T22:00:00Z', '2030-04-01', '2030-04-01'],
  ['America/Los_Angeles', '2030-01-02T07:00:00Z', '2030-01-01', '2029-12-31'],
])('in %s, %s is on %s, in the week of %s', (zone, time, day, week) => {
  expect(new Calendar(zone).at(Date.parse(time))).toEqual({ day, week });
  vi.stubEnv('TZ', zone);
  expect(new Calendar(undefined).at(Date.parse(time))).toEqual({ day, week });
});
