const MINUTE_MS = 60_000;
const DAY_MS = 86_400_000;

function dayOf(utcMs: number): string {
  return new Date(utcMs).toISOString().slice(0, 'YYYY-MM-DD'.length);
}

/** Days and weeks in the server's time zone, each named YYYY-MM-DD. A week is named for its Monday. */
export class Calendar {
  private readonly dates: Intl.DateTimeFormat | undefined;

  constructor(timeZone: string | undefined) {
    // That is how Swedish dates are written. Intl takes 8 MB, which the computer's own zone can do without.
    this.dates = timeZone === undefined ? undefined : new Intl.DateTimeFormat('sv-SE', { timeZone });
  }

  at(ms: number): { day: string; week: string } {
    const day = this.dates?.format(ms) ?? dayOf(ms - new Date(ms).getTimezoneOffset() * MINUTE_MS);
    const midnight = new Date(day);
    const sinceMonday = (midnight.getUTCDay() + 6) % 7;
    return { day, week: dayOf(midnight.getTime() - sinceMonday * DAY_MS) };
  }
}
