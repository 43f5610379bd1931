import type { SettingsChange, SettingsResponse } from '@fairground/protocol';
import { Button, Dialog, ErrorText, Form, toast, useRequest } from '@fairground/view';
import { useState, type ReactNode } from 'react';
import { refreshServerValues } from '../../api/use-server-value.ts';
import { ShareLink } from '../../share/share-link.tsx';
import { change, type AdminAction } from '../context.ts';
import { ActionButton } from '../list.tsx';
import { SETTINGS_PARTS } from '../settings-fields.tsx';
import { saveSettings } from '../use-settings.ts';

const ENDING_THE_LINK: AdminAction = {
  title: 'End the projector’s link?',
  text: 'Every screen that uses it stops at once. You can then make a new one.',
  action: 'End the link',
  done: 'The link has ended.',
  send: () => change('DELETE', 'screen-key'),
};

function Projector({ screenKey }: Pick<SettingsResponse, 'screenKey'>): ReactNode {
  const [isShown, setShown] = useState(false);
  const { run, busy, error } = useRequest();
  async function show(): Promise<void> {
    if (!screenKey && !(await run(() => change('POST', 'screen-key'))).ok) return;
    await refreshServerValues();
    setShown(true);
  }
  return (
    <section className="panel stack">
      <h2>Projector</h2>
      <p className="soft">This link opens the TV with no login and no join code. It can only watch.</p>
      <div className="row">
        <Button icon="tv" disabled={busy} onClick={() => void show()}>
          {screenKey ? 'Show the link' : 'Make a link'}
        </Button>
        {screenKey && <ActionButton adminAction={ENDING_THE_LINK}>End the link</ActionButton>}
      </div>
      <ErrorText>{error}</ErrorText>
      {isShown && screenKey && (
        <Dialog title="The projector’s link" onClose={() => setShown(false)}>
          <ShareLink label="Link for the projector" path={`tv#screen=${screenKey}`} hasJoinCode={false} />
        </Dialog>
      )}
    </section>
  );
}

export function Settings({ settings }: { settings: SettingsResponse }): ReactNode {
  const [draft, setDraft] = useState<SettingsChange>({});
  const { run, busy, error } = useRequest();
  async function save(): Promise<void> {
    if (!(await run(() => saveSettings({ ...draft, setupDone: true }))).ok) return;
    setDraft({});
    toast('The settings are in force.');
  }
  return (
    <>
      <Form className="panel stack" onSubmit={() => void save()}>
        {SETTINGS_PARTS.map(({ title, Fields }) => (
          <section key={title} className="stack">
            <h2>{title}</h2>
            <Fields saved={settings} draft={draft} onChange={setDraft} />
          </section>
        ))}
        <ErrorText>{error}</ErrorText>
        <div className="row">
          <Button type="submit" variant="primary" disabled={busy}>
            Save the settings
          </Button>
          {Object.keys(draft).length > 0 && <span className="hint">Not saved yet</span>}
        </div>
      </Form>
      <Projector screenKey={settings.screenKey} />
    </>
  );
}
