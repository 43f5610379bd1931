import {
  FORMAT_TITLES,
  TOURNAMENT_DEFAULTS,
  type Menus,
  type TournamentFormat,
  type TournamentSummary,
} from '@fairground/protocol';
import { accentOf, Choice, Switch } from '@fairground/view';
import { useState, type ReactNode } from 'react';
import { findSpec } from '../api/catalog.ts';
import { useEnabledViews } from '../api/server-info.ts';
import styles from '../contests/host-form.module.css';
import { GameTile, HostForm, Tile, type KindFormProps } from '../contests/host-form.tsx';
import { tournaments } from './parts/use-tournament.ts';

type Value = string | number;
type Players = TournamentSummary['players'];

const PITCHES: Record<TournamentFormat, string> = {
  knockout: 'Quick: thirty players need five rounds.',
  'round-robin': 'Everybody meets everybody: thirty need 29 rounds.',
  'score-attack': 'One timed run each, on the same layout.',
};

/** What the form offers for a tournament's own settings. The API takes more values. */
const MENUS: Menus = {
  playSeconds: ['Seconds a match', [30, 60, 120, 180, 300]],
  breakSeconds: ['Seconds between rounds', [1, 5, 10, 30, 60]],
  showUpSeconds: ['Seconds to turn up', [10, 20, 60, 120, 300]],
};

export function TournamentForm(props: KindFormProps): ReactNode {
  // Every game and format that go together, with each game's knockout first.
  const contests = useEnabledViews().flatMap((gameView) => {
    const spec = findSpec(gameView.id)?.tournaments;
    return (
      spec?.formats
        .toSorted()
        .map((format) => ({ key: `${gameView.id} ${format}`, gameView, format, spec })) ?? []
    );
  });
  const [wanted, setWanted] = useState<string>();
  const contest = contests.find(({ key }) => key === wanted) ?? contests[0];
  const [players, setPlayers] = useState<Players>('people');
  const [chosen, setChosen] = useState<Record<string, Value>>({});
  const [isManual, setManual] = useState(false);
  if (!contest) return props.kinds;

  const { gameView, format, spec } = contest;
  const hasRounds = format !== 'score-attack';
  const onOffer = { ...spec.menus, ...MENUS };
  // A choice that was made for another game counts only if this one offers it too.
  const choiceOf = (key: string): Value | undefined => onOffer[key]?.[1].find((each) => each === chosen[key]);
  const withChosen = (defaults: Record<string, unknown>): Record<string, unknown> =>
    Object.fromEntries(Object.entries(defaults).map(([key, value]) => [key, choiceOf(key) ?? value]));
  const { playSeconds, breakSeconds, showUpSeconds } = TOURNAMENT_DEFAULTS[players];
  const options = withChosen(spec[players]);
  const length = withChosen(findSpec(gameView.id)?.tables ? { playSeconds } : {});
  const waits = withChosen(hasRounds && !isManual ? { breakSeconds, showUpSeconds } : { showUpSeconds });
  const menus = (values: Record<string, unknown>): ReactNode =>
    Object.entries(values).map(([key, value]) => {
      const [label, offered] = onOffer[key] ?? [];
      if (!label || !offered || (typeof value !== 'string' && typeof value !== 'number')) return null;
      const choose = (next: Value): void => setChosen({ ...chosen, [key]: next });
      return <Choice key={key} label={label} options={offered} value={value} onChange={choose} />;
    });
  const choosePlayers = (next: Players) => (): void => {
    setPlayers(next);
    setChosen({});
  };

  return (
    <HostForm
      {...props}
      style={accentOf(gameView)}
      titleExample="Friday Cup"
      create={async (common) => {
        const advance = isManual ? 'manual' : 'auto';
        const request = {
          ...common,
          game: gameView.id,
          format,
          players,
          options,
          advance,
          ...length,
          ...waits,
        };
        const reply = await tournaments().create(request);
        return reply.ok ? { ok: true, path: `/tournaments/${reply.value.id}` } : reply;
      }}
      settings={
        <>
          <div role="radiogroup" aria-label="Who plays" className={styles.players}>
            <Tile group="players" checked={players === 'people'} onChoose={choosePlayers('people')}>
              <b>People</b> <span>On phones or computers</span>
            </Tile>
            <Tile group="players" checked={players === 'bots'} onChoose={choosePlayers('bots')}>
              <b>Bots</b> <span>Programs in any language</span>
            </Tile>
          </div>
          {menus({ ...options, ...length })}
        </>
      }
      moreSettings={
        <>
          {hasRounds && <Switch label="I call each round myself" checked={isManual} onChange={setManual} />}
          {menus(waits)}
        </>
      }
    >
      <div role="radiogroup" aria-label="Contest" className={styles.contests}>
        {contests.map((each) => (
          <GameTile
            key={each.key}
            group="contest"
            checked={each === contest}
            onChoose={() => setWanted(each.key)}
            gameView={each.gameView}
          >
            <b>{FORMAT_TITLES[each.format]}</b> <span>{each.gameView.title}</span>
          </GameTile>
        ))}
      </div>
      <p className={styles.pitch}>{PITCHES[format]}</p>
    </HostForm>
  );
}
