import { LIMITS, type OwnGroups, type Reply, type Visibility } from '@fairground/protocol';
import {
  accentOf,
  Button,
  ErrorText,
  Field,
  Form,
  Switch,
  useRequest,
  type GameView,
} from '@fairground/view';
import { useRef, useState, type CSSProperties, type ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { usePlayer } from '../api/identity.ts';
import { signUp } from '../api/sign-in.ts';
import { GroupChoice } from '../groups/group-choice.tsx';
import styles from './host-form.module.css';

interface TileProps {
  group: string;
  checked: boolean;
  onChoose: () => void;
  style?: CSSProperties;
  children: ReactNode;
}

export function Tile({ group, checked, onChoose, style, children }: TileProps): ReactNode {
  return (
    <label className={`hint option ${styles.tile}`} style={style}>
      <input type="radio" name={group} checked={checked} onChange={onChoose} />
      {children}
    </label>
  );
}

/** A choice with a game's picture. */
export function GameTile({
  gameView,
  children,
  ...tile
}: Omit<TileProps, 'style'> & { gameView: GameView }): ReactNode {
  return (
    <Tile {...tile} style={accentOf(gameView)}>
      <span className={`artwork still ${styles.picture}`} aria-hidden="true">
        <gameView.Artwork />
      </span>
      {children}
    </Tile>
  );
}

/** What the page gives each kind's form. */
export interface KindFormProps {
  groups: OwnGroups['groups'];
  /** The group that is chosen at first. */
  initialGroup: string | undefined;
  /** The choice between the kinds, which stands at the top of each. */
  kinds: ReactNode;
}

interface HostFormProps extends KindFormProps {
  style?: CSSProperties;
  /** What is to be played. */
  children: ReactNode;
  settings?: ReactNode;
  moreSettings?: ReactNode;
  titleExample: string;
  /** Gives the new contest's page. */
  create: (common: {
    title: string;
    group: string | undefined;
    visibility: Visibility;
  }) => Promise<Reply<{ path: string }>>;
}

/** The one form for hosting a contest. Each kind puts its own fields in it. */
export function HostForm(props: HostFormProps): ReactNode {
  const { groups, initialGroup } = props;
  const player = usePlayer();
  const navigate = useNavigate();
  const nameInput = useRef<HTMLInputElement>(null);
  const [chosenGroup, setGroup] = useState<{ id: string | undefined }>();
  const group = groups.find(({ id }) => id === (chosenGroup ? chosenGroup.id : initialGroup))?.id;
  const [name, setName] = useState('');
  const [title, setTitle] = useState('');
  const [isListed, setListed] = useState(true);
  const naming = useRequest();
  const creating = useRequest();

  const create = async (): Promise<void> => {
    if (!player && !(await naming.run(() => signUp(name))).ok) return nameInput.current?.focus();
    const reply = await creating.run(() =>
      props.create({ title, group, visibility: isListed ? 'public' : 'unlisted' }),
    );
    if (reply.ok) await navigate(reply.path);
  };

  return (
    <Form
      className={`panel stack ${styles.form}`}
      style={props.style}
      aria-labelledby="host"
      onSubmit={() => void create()}
    >
      <h2 id="host">Host a contest</h2>
      {props.kinds}
      {props.children}
      <div className={styles.halves}>
        <div className="stack">
          {props.settings}
          <GroupChoice label="Open to" groups={groups} value={group} onChange={(id) => setGroup({ id })} />
          <details>
            <summary>More settings</summary>
            <div className="stack">
              {props.moreSettings}
              <Switch label="List it for everybody" checked={isListed} onChange={setListed} />
            </div>
          </details>
        </div>
        <div className="stack">
          <Field
            label="Title (optional)"
            placeholder={props.titleExample}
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
