import { cleanText } from '@fairground/protocol';
import type { Percentiles, Stats } from './stats.ts';

/** A process has one thread for its clients, so above this share of a core they wait for each other. */
const BUSY_SHARE = 0.9;

export const LIMITS_ADVICE = 'For a load test, start the server with --no-rate-limit.';

type Timing = keyof Stats['timings'];

const TIMINGS: Record<Timing, string> = {
  actionAck: 'Action to ack',
  roundTrip: 'Round trip',
  inputToFrame: 'Input to frame',
  playerFrameGap: 'Frame gap, players',
  spectatorFrameGap: 'Frame gap, spectators',
};

export interface Size {
  rooms: number;
  players: number;
  spectators: number;
}

/** What `--json` prints. */
export interface Report extends Size {
  seconds: number;
  perSecond: Record<'actions' | 'inputs' | 'frames' | 'packets', number>;
  /** The pace of real-time play as its players saw it. Null if there was none. */
  ticksPerSecond: number | null;
  resyncs: number;
  latencyMs: Record<string, Percentiles | null>;
  errors: Record<string, number>;
  /** The share of the time in which this command was busy. */
  ownLoad: number;
}

function round(value: number): number {
  return Math.round(value * 100) / 100;
}

export function makeReport(
  size: Size,
  { counts, timings, errors, startedAt }: Stats,
  ownLoad: number,
): Report {
  const seconds = (performance.now() - startedAt) / 1000;
  const rate = (count: number): number => round(count / seconds);
  return {
    ...size,
    seconds: round(seconds),
    perSecond: {
      actions: rate(counts.actions),
      inputs: rate(counts.inputs),
      frames: rate(counts.frames),
      packets: rate(counts.packets),
    },
    ticksPerSecond: counts.playMs > 0 ? round((1000 * counts.ticks) / counts.playMs) : null,
    resyncs: counts.resyncs,
    latencyMs: Object.fromEntries(Object.entries(timings).map(([name, times]) => [name, times.read()])),
    errors: Object.fromEntries(errors),
    ownLoad: round(ownLoad),
  };
}

function whole(value: number): string {
  return Math.round(value).toLocaleString('en');
}

function counted(count: number, noun: string): string {
  return `${whole(count)} ${noun}${count === 1 ? '' : 's'}`;
}

export function describeSize({ rooms, players, spectators }: Size): string {
  return `${counted(players, 'player')} and ${counted(spectators, 'spectator')} in ${counted(rooms, 'room')}`;
}

export function describeProgress({ seconds, perSecond, errors }: Report, duration: number): string {
  const failures = Object.values(errors).reduce((sum, count) => sum + count, 0);
  const rates = `${whole(perSecond.actions)} actions, ${whole(perSecond.inputs)} inputs and ${whole(perSecond.frames)} frames a second`;
  return `${whole(seconds)} of ${whole(duration)} s: ${rates}, ${counted(failures, 'error')}`;
}

function row(label: string, cells: string[]): string {
  return label.padEnd(22) + cells.map((cell) => cell.padStart(10)).join('');
}

export function describeReport(report: Report): string[] {
  const { perSecond, ticksPerSecond, resyncs, latencyMs, errors } = report;
  const lines = [
    `${describeSize(report)}, for ${report.seconds.toFixed(1)} s`,
    `A second: ${whole(perSecond.actions)} actions, ${whole(perSecond.inputs)} inputs, and ${whole(perSecond.frames)} frames in ${whole(perSecond.packets)} packets`,
  ];
  if (ticksPerSecond !== null)
    lines.push(`Real-time play ran at ${ticksPerSecond.toFixed(1)} ticks a second.`);
  if (resyncs > 0) lines.push(`Clients fell behind and were resynced ${counted(resyncs, 'time')}.`);
  lines.push('', row('Milliseconds', ['p50', 'p90', 'p99', 'max', 'samples']));
  for (const [name, label] of Object.entries(TIMINGS)) {
    const times = latencyMs[name];
    if (!times) continue;
    const { p50, p90, p99, max, count } = times;
    lines.push(row(label, [...[p50, p90, p99, max].map((ms) => ms.toFixed(1)), whole(count)]));
  }
  const failures = Object.entries(errors).map(([code, count]) => `${cleanText(code)} ${whole(count)}`);
  lines.push('', `Errors: ${failures.join(', ') || 'none'}`);
  if (errors.rate_limited) lines.push(LIMITS_ADVICE);
  if (report.ownLoad > BUSY_SHARE)
    lines.push(
      'This command was itself busy, so these times include its own queue. Split the load between several.',
    );
  return lines;
}
