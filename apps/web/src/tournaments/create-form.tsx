import {
  FORMAT_TITLES,
  LIMITS,
  TOURNAMENT_DEFAULTS,
  type GroupRef,
  type Menus,
  type NewTournament,
  type TournamentFormat,
  type TournamentSummary,
} from '@fairground/protocol';
import { accentOf, Button, Choice, ErrorText, Field, Form, Switch, useRequest } from '@fairground/view';
import { useRef, useState, type CSSProperties, type ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { gameCatalog, gameViews } from '../api/catalog.ts';
import { usePlayer } from '../api/identity.ts';
import { useEnabledViews } from '../api/server-info.ts';
import { signUp } from '../api/sign-in.ts';
import { GroupChoice } from '../groups/group-choice.tsx';
import styles from './create-form.module.css';
import { tournaments } from './parts/use-tournament.ts';

type Value = string | number;
type Players = TournamentSummary['players'];

/** Every game and format that go together, with each game's knockout first. */
const CONTESTS = gameViews().flatMap((gameView) => {
  const spec = gameCatalog().find(gameView.id)?.tournaments;
  return spec?.formats.toSorted().map((format) => ({ gameView, format, spec })) ?? [];
});

const PITCHES: Record<TournamentFormat, string> = {
  knockout: 'Quick: thirty players need five rounds.',
  'round-robin': 'Everybody meets everybody: thirty need 29 rounds.',
  'score-attack': 'One timed run each, on the same layout.',
};

/** What the form offers for a tournament's own settings. The API takes more values. */
const MENUS: Menus = {
  playSeconds: ['Seconds a run', [30, 60, 120, 180, 300]],
  breakSeconds: ['Seconds between rounds', [1, 5, 10, 30, 60]],
  showUpSeconds: ['Seconds to turn up', [10, 20, 60, 120, 300]],
};

interface TileProps {
  group: string;
  checked: boolean;
  onChoose: () => void;
  style?: CSSProperties;
  children: ReactNode;
}

function Tile({ group, checked, onChoose, style, children }: TileProps): ReactNode {
  return (
    <label className={`hint option ${styles.tile}`} style={style}>
      <input type="radio" name={group} checked={checked} onChange={onChoose} />
      {children}
    </label>
  );
}

interface CreateFormProps {
  groups: GroupRef[];
  /** The group that is chosen at first. */
  initialGroup: string | undefined;
}

export function CreateForm({ groups, initialGroup }: CreateFormProps): ReactNode {
  const player = usePlayer();
  const navigate = useNavigate();
  const nameInput = useRef<HTMLInputElement>(null);
  const enabled = useEnabledViews();
  const contests = CONTESTS.filter(({ gameView }) => enabled.includes(gameView));
  const [wanted, setContest] = useState(CONTESTS[0]);
  const contest = contests.find((each) => each === wanted) ?? contests[0];
  const [chosenGroup, setGroup] = useState<{ id: string | undefined }>();
  const group = groups.find(({ id }) => id === (chosenGroup ? chosenGroup.id : initialGroup))?.id;
  const [players, setPlayers] = useState<Players>('people');
  const [chosen, setChosen] = useState<Record<string, Value>>({});
  const [name, setName] = useState('');
  const [title, setTitle] = useState('');
  const [isManual, setManual] = useState(false);
  const [isListed, setListed] = useState(true);
  const naming = useRequest();
  const creating = useRequest();
  if (!contest) return null;

  const { gameView, format, spec } = contest;
  const hasRounds = format !== 'score-attack';
  const onOffer = { ...spec.menus, ...MENUS };
  // A choice that was made for another game counts only if this one offers it too.
  const choiceOf = (key: string): Value | undefined => onOffer[key]?.[1].find((each) => each === chosen[key]);
  const withChosen = (defaults: Record<string, unknown>): Record<string, unknown> =>
    Object.fromEntries(Object.entries(defaults).map(([key, value]) => [key, choiceOf(key) ?? value]));
  const { playSeconds, breakSeconds, showUpSeconds } = TOURNAMENT_DEFAULTS[players];
  const options = withChosen(spec[players]);
  const length = withChosen(hasRounds ? {} : { playSeconds });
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

  const create = async (): Promise<void> => {
    if (!player && !(await naming.run(() => signUp(name))).ok) return nameInput.current?.focus();
    const request: NewTournament = {
      ...{ title, game: gameView.id, format, players, group, options, ...length, ...waits },
      advance: isManual ? 'manual' : 'auto',
      visibility: isListed ? 'public' : 'unlisted',
    };
    const reply = await creating.run(() => tournaments().create(request));
    if (reply.ok) await navigate(`/tournaments/${reply.value.id}`);
  };

  return (
    <Form
      className={`panel stack ${styles.form}`}
      style={accentOf(gameView)}
      aria-labelledby="host"
      onSubmit={() => void create()}
    >
      <h2 id="host">Host a tournament</h2>
      <div role="radiogroup" aria-label="Contest" className={styles.contests}>
        {contests.map((each) => (
          <Tile
            key={`${each.gameView.id} ${each.format}`}
            group="contest"
            checked={each === contest}
            onChoose={() => setContest(each)}
            style={accentOf(each.gameView)}
          >
            <span className={`artwork still ${styles.picture}`} aria-hidden="true">
              <each.gameView.Artwork />
            </span>
            <b>{FORMAT_TITLES[each.format]}</b> <span>{each.gameView.title}</span>
          </Tile>
        ))}
      </div>
      <p className={styles.pitch}>{PITCHES[format]}</p>
      <div className={styles.halves}>
        <div className="stack">
          <div role="radiogroup" aria-label="Who plays" className={styles.players}>
            <Tile group="players" checked={players === 'people'} onChoose={choosePlayers('people')}>
              <b>People</b> <span>On phones or computers</span>
            </Tile>
            <Tile group="players" checked={players === 'bots'} onChoose={choosePlayers('bots')}>
              <b>Bots</b> <span>Programs in any language</span>
            </Tile>
          </div>
          <GroupChoice label="Open to" groups={groups} value={group} onChange={(id) => setGroup({ id })} />
          {menus({ ...options, ...length })}
          <details>
            <summary>More settings</summary>
            <div className="stack">
              {hasRounds && (
                <Switch label="I call each round myself" checked={isManual} onChange={setManual} />
              )}
              {menus(waits)}
              <Switch label="List it for everybody" checked={isListed} onChange={setListed} />
            </div>
          </details>
        </div>
        <div className="stack">
          <Field
            label="Title (optional)"
            placeholder="Friday Cup"
            maxLength={LIMITS.tournamentTitleLength}
            value={title}
            onChange={setTitle}
          />
          {!player && (
            <Field ref={nameInput} label="Your name" error={naming.error} value={name} onChange={setName} />
          )}
          <ErrorText>{creating.error}</ErrorText>
          <Button type="submit" variant="primary" icon="trophy" disabled={naming.busy || creating.busy}>
            Open for entries
          </Button>
        </div>
      </div>
    </Form>
  );
}
