import { getJson } from './arcades.ts';
import { RunningCommand } from './command.ts';

/** The command of a bot that runs this for each `line`, which is its `n`th from 1. */
export function onEachLine(body: string, before = '') {
  const loop = `let n = 0; require('readline').createInterface(process.stdin).on('line', (line) => { n++; ${body} });`;
  return [process.execPath, '-e', `${before};${loop}`];
}

export const always = (move: string) => onEachLine(`console.log('${move}')`);

/** Starts `fairground bot`, with its identities in `home`. */
export function startBot(url: string, home: string, flags: string[], command: string[]) {
  const env = { XDG_CONFIG_HOME: home, FAIRGROUND_SERVER: url };
  return new RunningCommand(['bot', ...flags, '--', ...command], env, { cwd: home });
}

/** The record of each match that a runner reported. */
export function recordsIn(url: string, stdout: string) {
  const ids = [...stdout.matchAll(/Replay: \S+\/(\w+)$/gm)].map(([, id]) => id);
  return Promise.all(ids.map((id) => getJson(`${url}api/v1/matches/${id}`)));
}

export function movesOf(record, seat: number) {
  return record.log.filter((entry) => entry.action && entry.seat === seat).map(({ action }) => action.move);
}
