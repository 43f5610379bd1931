import { expect, test } from 'vitest';
import { finishedRecordSchema } from './record.ts';

test.each(['2026-01-02T03:04:05.678Z', '2026-01-02 03:04:05Z', '2026-01-02T08:34:05+05:30'])(
  'a record may spell its dates as %s, since they are only labels',
  (date) => {
    const dates = { createdAt: date, endedAt: date };
    expect(finishedRecordSchema.pick({ createdAt: true, endedAt: true }).parse(dates)).toEqual(dates);
  },
);
