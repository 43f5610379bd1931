import { DEFAULT_ACCENT, type DevBuild, type DevUpdate, type ModeSpec } from '@fairground/protocol';
import { Banner, Button, ErrorText, Loading, toast, Toasts, useStore } from '@fairground/view';
import { useState, type ReactNode } from 'react';
import styles from './dev.module.css';
import { build as buildStore, isConnected, latest, send, sources } from './link.ts';
import { Pane } from './pane.tsx';

type Match = NonNullable<DevUpdate['match']>;

/** A line for each field, with short lists and objects kept on one. */
function format(value: unknown, indent: string = ''): string {
  const json = JSON.stringify(value) ?? '';
  if ((indent && json.length <= 60 && !Array.isArray(value)) || typeof value !== 'object' || value === null)
    return json;
  const inner = `${indent}  `;
  if (!Array.isArray(value))
    return `{\n${Object.entries(value)
      .map(([name, field]) => `${inner}${name}: ${format(field, inner)}`)
      .join(',\n')}\n${indent}}`;
  if (value.every((item) => typeof item !== 'object' || item === null)) return json.replaceAll(',', ', ');
  return `[\n${value.map((item) => inner + format(item, inner)).join(',\n')}\n${indent}]`;
}

function describeStatus({ snapshot: { result, phase, toMove } }: Match): string {
  if (result)
    return `Over. Scores: ${result.scores.join(', ')}.${result.winner === null ? '' : ` Seat ${result.winner} wins.`}`;
  if (phase === 'paused') return 'Paused. Press a key of the game to play.';
  return toMove ? `Seat ${toMove.join(' and ')} to move.` : 'Playing.';
}

function Toolbar({ build: { info }, match }: { build: DevBuild; match: Match | undefined }): ReactNode {
  const run = (command: Parameters<typeof send>[0]) => (): void =>
    void send(command).then((reply) => reply.ok || toast(reply.error.message));
  const modes = new Map<string, ModeSpec>(
    info.modes.toReversed().map((mode) => [JSON.stringify(mode.options ?? {}), mode]),
  );
  const isPaused = match?.snapshot.phase === 'paused';
  return (
    <div className="row">
      <Button disabled={!match?.canGoBack} onClick={run({ type: 'back' })}>
        Step back
      </Button>
      {info.realtime && (
        <>
          <Button icon={isPaused ? 'play' : 'pause'} onClick={run({ type: 'pause', paused: !isPaused })}>
            {isPaused ? 'Play on' : 'Pause'}
          </Button>
          <Button onClick={run({ type: 'forward' })}>One tick</Button>
        </>
      )}
      {match?.hasTurnTimer && <Button onClick={run({ type: 'timeout' })}>Run out the turn</Button>}
      {[...modes].toReversed().map(([key, { title, options = {}, inviteOnly }]) => (
        <Button key={key} icon="restart" onClick={run({ type: 'restart', options })}>
          New: {inviteOnly ? `${Number(options.seats ?? 2)} players` : title}
        </Button>
      ))}
    </div>
  );
}

function Listing({ title, text }: { title: string; text: string }): ReactNode {
  return (
    <section className={styles.listing}>
      <h2>{title}</h2>
      <pre role="region" aria-label={title} tabIndex={0}>
        {text}
      </pre>
    </section>
  );
}

export function DevPage(): ReactNode {
  const [build, update, { all }] = [useStore(buildStore), useStore(latest), useStore(sources)];
  const [keysSeat, setKeysSeat] = useState(0);
  const match = update?.match;
  const seats = all.length - 1;
  return (
    <main className={`stack ${styles.page}`} style={{ '--accent': build?.info.accent ?? DEFAULT_ACCENT }}>
      <title>{`${build?.info.title ?? 'Your game'} · game dev`}</title>
      <header className={`row ${styles.head}`}>
        <h1>{build?.info.title ?? 'Your game'}</h1>
        {build && <Toolbar build={build} match={match} />}
      </header>
      {!useStore(isConnected) && <Banner text="The command has stopped. Run “fairground game dev” again." />}
      {update?.problem && (
        <div className={styles.problem}>
          <ErrorText>{update.problem}</ErrorText>
        </div>
      )}
      {!update && <Loading />}
      {build && match && (
        <>
          <p role="status">{describeStatus(match)}</p>
          <div className={styles.panes}>
            {all.map((source, index) => (
              <Pane
                key={index < seats ? index : 'spectator'}
                {...{ build, source }}
                seat={index < seats ? index : undefined}
                hasKeys={build.info.realtime && index === Math.min(keysSeat, seats - 1)}
                onChoose={() => setKeysSeat(index)}
              />
            ))}
          </div>
        </>
      )}
      <div className={styles.panes}>
        {match && <Listing title="State" text={format(match.state)} />}
        {match && <Listing title="Log, the newest first" text={match.log.toReversed().join('\n')} />}
        {update && <Listing title="console.log in the rules" text={update.printed.toReversed().join('\n')} />}
      </div>
      <Toasts>{null}</Toasts>
    </main>
  );
}
