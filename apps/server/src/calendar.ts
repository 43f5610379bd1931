const DAY_MS = 86_400_000;

/** Days and weeks in the server's time zone, each named YYYY-MM-DD. A week is named for its Monday. */
export class Calendar {
  private readonly dates: Intl.DateTimeFormat;

  constructor(timeZone: string | undefined) {
    // That is how Swedish dates are written.
    this.dates = new Intl.DateTimeFormat('sv-SE', { timeZone });
  }

  at(ms: number): { day: string; week: string } {
    const day = this.dates.format(ms);
    const midnight = new Date(day);
    const sinceMonday = (midnight.getUTCDay() + 6) % 7;
    return {
      day,
      week: new Date(midnight.getTime() - sinceMonday * DAY_MS).toISOString().slice(0, day.length),
    };
  }
}
