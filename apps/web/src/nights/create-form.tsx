import { defaultRounds, LIMITS, ROUND_SECONDS, roundChoices, type RoundChoice } from '@fairground/protocol';
import { accentOf, Choice, IconButton, Switch } from '@fairground/view';
import { useState, type ReactNode } from 'react';
import { findView, findSpec } from '../api/catalog.ts';
import { useEnabledViews } from '../api/server-info.ts';
import { HostForm, type KindFormProps } from '../contests/host-form.tsx';
import styles from './night.module.css';
import { nights } from './use-night.ts';

const BREAKS = [5, 15, 30, 60];
const LENGTHS = [ROUND_SECONDS, 180, 300, 600];

interface RoundListProps {
  rounds: RoundChoice[];
  onChange: (rounds: RoundChoice[]) => void;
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
          </li>
        );
      })}
    </ol>
  );
}

export function NightForm(props: KindFormProps): ReactNode {
  const specs = useEnabledViews().flatMap(({ id }) => findSpec(id) ?? []);
  const choices = roundChoices(specs);
  const [chosen, setRounds] = useState<RoundChoice[]>();
  const rounds = chosen ?? defaultRounds(specs);
  const [isManual, setManual] = useState(false);
  const [breakSeconds, setBreakSeconds] = useState(15);
  const [seconds, setSeconds] = useState(ROUND_SECONDS);
  return (
    <HostForm
      {...props}
      titleExample="Friday Night"
      create={async (common) => {
        const list = rounds.map(({ game, options, party }) => ({
          game,
          options,
          seconds: party ? undefined : seconds,
        }));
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
            <Choice
              label="Seconds on their own screens"
              options={LENGTHS}
              value={seconds}
              onChange={setSeconds}
            />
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
