// The settings in three parts. The Settings tab shows them together, and the first setup one at a time.
import { LIMITS, type SettingsChange, type SettingsResponse } from '@fairground/protocol';
import { Field, Switch } from '@fairground/view';
import type { ComponentType, ReactNode } from 'react';
import { gameViews } from '../api/catalog.ts';
import { TextArea } from '../ui/text-area.tsx';
import styles from './admin.module.css';

interface FieldsProps {
  saved: SettingsResponse;
  /** Only what the admin has touched, so that saving undoes no change that was made elsewhere. */
  draft: SettingsChange;
  onChange: (draft: SettingsChange) => void;
}

function NameFields({ saved, draft, onChange }: FieldsProps): ReactNode {
  return (
    <>
      <Field
        label="The arcade’s name"
        value={draft.name ?? saved.name}
        onChange={(name) => onChange({ ...draft, name })}
      />
      <TextArea
        label="Welcome text"
        hint="It stands under the name in the hall. You can leave it empty."
        rows={2}
        maxLength={LIMITS.welcomeLength}
        value={draft.welcome ?? saved.welcome}
        onChange={(welcome) => onChange({ ...draft, welcome })}
      />
    </>
  );
}

function GameFields({ saved, draft, onChange }: FieldsProps): ReactNode {
  const disabled = draft.disabledGames ?? saved.disabledGames;
  return (
    <>
      <div className={styles.switches}>
        {gameViews().map(({ id, title }) => (
          <Switch
            key={id}
            label={title}
            checked={!disabled.includes(id)}
            onChange={(isOn) =>
              onChange({
                ...draft,
                disabledGames: isOn ? disabled.filter((game) => game !== id) : [...disabled, id],
              })
            }
          />
        ))}
      </div>
      <p className="hint">A game that is off keeps its results.</p>
    </>
  );
}

function AccessFields({ saved, draft, onChange }: FieldsProps): ReactNode {
  const hasCodeFlag = saved.setByFlag.includes('joinCode');
  return (
    <>
      <Field
        label="Join code"
        autoCapitalize="none"
        readOnly={hasCodeFlag}
        hint={
          hasCodeFlag
            ? 'The server was started with --join-code, which decides this.'
            : 'Visitors type it once, and shared links carry it. With none, anybody who can reach the arcade gets in, unless it is for members only.'
        }
        value={draft.joinCode ?? saved.joinCode ?? ''}
        onChange={(joinCode) => onChange({ ...draft, joinCode })}
      />
      {saved.setByFlag.includes('membersOnly') ? (
        <p>
          Members only is {saved.membersOnly ? 'on' : 'off'}. The server was started with a flag that decides
          this.
        </p>
      ) : (
        <div>
          <Switch
            label="Members only"
            checked={draft.membersOnly ?? saved.membersOnly}
            onChange={(membersOnly) => onChange({ ...draft, membersOnly })}
          />
          <p className="hint">
            Only people with a login get in, and guests are put out at once. Make logins under Groups or
            Players.
          </p>
        </div>
      )}
    </>
  );
}

export const SETTINGS_PARTS: { title: string; Fields: ComponentType<FieldsProps> }[] = [
  { title: 'Name', Fields: NameFields },
  { title: 'Games', Fields: GameFields },
  { title: 'Who gets in', Fields: AccessFields },
];
