import {
  defaultRounds,
  LIMITS,
  LONG_ROUND_SECONDS,
  ROUND_SECONDS,
  roundChoices,
  type RoundChoice,
} from '@fairground/protocol';
import { accentOf, Choice, formatTime, IconButton, Switch } from '@fairground/view';
import { useState, type ReactNode } from 'react';
import { findView, findSpec } from '../api/catalog.ts';
import { useEnabledViews } from '../api/server-info.ts';
import { HostForm, type KindFormProps } from '../contests/host-form.tsx';
import styles from './night.module.css';
import { nights } from './use-night.ts';

const BREAKS = [5, 15, 30, 60];
const LENGTHS = [30, 60, ROUND_SECONDS, 120, 180, LIMITS.arenaSeconds, LONG_ROUND_SECONDS];

/** Without `seconds`, the server gives it its usual length. */
type Round = RoundChoice & { seconds?: number };

interface LengthProps {
  round: Round;
  label: string;
  onChange: (round: Round) => void;
}

function Length({ round, label, onChange }: LengthProps): ReactNode {
  // A party mode without ticks lasts for its number of turns.
  const isFixed = round.party && !findSpec(round.game)?.tables;
  const lengths = isFixed ? [] : LENGTHS.filter((seconds) => !round.party || seconds <= LIMITS.arenaSeconds);
  return (
    <select
      aria-label={label}
      value={round.seconds ?? ''}
      disabled={isFixed}
      onChange={({ target }) => onChange({ ...round, seconds: Number(target.value) || undefined })}
    >
      <option value="">Length: {isFixed ? 'fixed' : 'usual'}</option>
      {lengths.map((seconds) => (
        <option key={seconds} value={seconds}>
          Length: {formatTime(1000 * seconds)}
        </option>
      ))}
    </select>
  );
}

interface RoundListProps {
  rounds: Round[];
  onChange: (rounds: Round[]) => void;
}

function RoundList({ rounds, onChange }: RoundListProps): ReactNode {
  return (
    <ol className={styles.rounds} aria-label="Rounds">
      {rounds.map((round, index) => {
        const gameView = findView(round.game);
        const others = rounds.toSpliced(index, 1);
        return (
          <li key={index} style={gameView && accentOf(gameView)}>
            <span className="artwork still" aria-hidden="true">
              {gameView && <gameView.Artwork />}
            </span>
            <span>
              {index + 1}. {round.title}
            </span>
            <IconButton
              icon="up"
              label={`Play round ${index + 1} earlier`}
              disabled={index === 0}
              onClick={() => onChange(others.toSpliced(index - 1, 0, round))}
            />
            <IconButton icon="close" label={`Remove round ${index + 1}`} onClick={() => onChange(others)} />
            <Length
              round={round}
              label={`Length of round ${index + 1}`}
              onChange={(changed) => onChange(others.toSpliced(index, 0, changed))}
            />
          </li>
        );
      })}
    </ol>
  );
}

export function NightForm(props: KindFormProps): ReactNode {
  const specs = useEnabledViews().flatMap(({ id }) => findSpec(id) ?? []);
  const choices = roundChoices(specs);
  const [chosen, setRounds] = useState<Round[]>();
  const rounds: Round[] = chosen ?? defaultRounds(specs);
  const [isManual, setManual] = useState(false);
  const [breakSeconds, setBreakSeconds] = useState(15);
  return (
    <HostForm
      {...props}
      titleExample="Friday Night"
      create={async (common) => {
        const list = rounds.map(({ game, options, seconds }) => ({ game, options, seconds }));
        const reply = await nights().create({
          ...common,
          rounds: list,
          advance: isManual ? 'manual' : 'auto',
          breakSeconds,
        });
        return reply.ok ? { ok: true, path: `/nights/${reply.value.id}` } : reply;
      }}
      settings={
        <>
          <select
            aria-label="Add a round"
            value=""
            disabled={rounds.length >= LIMITS.nightRounds}
            onChange={({ target }) =>
              setRounds([...rounds, ...choices.slice(target.selectedIndex - 1, target.selectedIndex)])
            }
          >
            <option value="">Add a round…</option>
            {choices.map(({ game, title, party }) => (
              <option key={`${game} ${title}`}>
                {title}
                {!party && ' (on their own screens)'}
              </option>
            ))}
          </select>
          {rounds.some(({ party }) => !party) && (
            <p className="hint">
              On their own screens the usual length is {formatTime(1000 * ROUND_SECONDS)}, or{' '}
              {formatTime(1000 * LONG_ROUND_SECONDS)} for a turn-based duel. A round ends sooner if all its
              matches have.
            </p>
          )}
        </>
      }
      moreSettings={
        <>
          <Switch label="I call each round myself" checked={isManual} onChange={setManual} />
          {!isManual && (
            <Choice
              label="Seconds between rounds"
              options={BREAKS}
              value={breakSeconds}
              onChange={setBreakSeconds}
            />
          )}
        </>
      }
    >
      <RoundList rounds={rounds} onChange={setRounds} />
    </HostForm>
  );
}
