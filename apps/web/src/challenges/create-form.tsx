import { CHALLENGE_DEFAULTS } from '@fairground/protocol';
import { accentOf, Choice } from '@fairground/view';
import { useState, type ReactNode } from 'react';
import { findSpec } from '../api/catalog.ts';
import { useEnabledViews } from '../api/server-info.ts';
import styles from '../contests/host-form.module.css';
import { GameTile, HostForm, type KindFormProps } from '../contests/host-form.tsx';
import { challenges } from './challenges.ts';
import { DeadlineField, parseDeadline, toLocalInput } from './deadline-field.tsx';

function inAWeek(): string {
  const time = new Date();
  time.setDate(time.getDate() + 7);
  time.setHours(23, 59);
  return toLocalInput(time);
}

export function ChallengeForm({ groups, ...props }: KindFormProps): ReactNode {
  const games = useEnabledViews();
  const [wanted, setWanted] = useState<string>();
  const [deadline, setDeadline] = useState(inAWeek);
  const [sizes, setSizes] = useState(CHALLENGE_DEFAULTS);
  const gameView = games.find(({ id }) => id === wanted) ?? games[0];
  if (!gameView) return props.kinds;
  const menu = (key: keyof typeof sizes, label: string, options: number[]): ReactNode => (
    <Choice
      label={label}
      options={options}
      value={sizes[key]}
      onChange={(value) => setSizes({ ...sizes, [key]: value })}
    />
  );
  return (
    <HostForm
      {...props}
      groups={groups.filter(({ role }) => role === 'organiser')}
      style={accentOf(gameView)}
      titleExample="Homework 3"
      create={async (common) => {
        const parsed = parseDeadline(deadline);
        if (!parsed.ok) return parsed;
        const reply = await challenges().create({
          ...common,
          ...sizes,
          game: gameView.id,
          closesAt: parsed.closesAt,
        });
        return reply.ok ? { ok: true, path: `/challenges/${reply.value.id}` } : reply;
      }}
      settings={
        <>
          <DeadlineField value={deadline} onChange={setDeadline} />
          {menu('matches', 'Matches', [5, 10, 20, 30, 60])}
          {menu('attempts', 'Attempts', [1, 3, 5, 10, 20])}
          {findSpec(gameView.id)?.tables && menu('playSeconds', 'Seconds a match', [30, 60, 120, 180, 300])}
        </>
      }
    >
      <div role="radiogroup" aria-label="Game" className={styles.contests}>
        {games.map((each) => (
          <GameTile
            key={each.id}
            group="game"
            checked={each === gameView}
            onChoose={() => setWanted(each.id)}
            gameView={each}
          >
            <b>{each.title}</b>
          </GameTile>
        ))}
      </div>
      <p className={styles.pitch}>Each bot plays the same secret matches, whenever its author is ready.</p>
    </HostForm>
  );
}
