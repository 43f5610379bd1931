import type { SettingsChange, SettingsResponse } from '@fairground/protocol';
import { Button, ErrorText, Form, toast, useRequest } from '@fairground/view';
import { useState, type ReactNode } from 'react';
import styles from './admin.module.css';
import { SETTINGS_PARTS } from './settings-fields.tsx';
import { saveSettings } from './use-settings.ts';

/** Leads the host through the settings on the first start. Each step is saved as it is left. */
export function Setup({ settings }: { settings: SettingsResponse }): ReactNode {
  const [step, setStep] = useState(0);
  const [draft, setDraft] = useState<SettingsChange>({});
  const { run, busy, error } = useRequest();
  const part = SETTINGS_PARTS[step];
  if (!part) return null;
  const isLast = step === SETTINGS_PARTS.length - 1;

  async function save(changes: SettingsChange): Promise<void> {
    if (!(await run(() => saveSettings(changes))).ok) return;
    setDraft({});
    if (changes.setupDone) toast('The arcade is open. All of this is under Settings.');
    else setStep(step + 1);
  }

  return (
    <Form
      className={`panel stack ${styles.setup}`}
      aria-labelledby="setup"
      onSubmit={() => void save(isLast ? { ...draft, setupDone: true } : draft)}
    >
      <div>
        <h2 id="setup">Make it yours</h2>
        <p className="soft" role="status">
          Step {step + 1} of {SETTINGS_PARTS.length}: {part.title}
        </p>
      </div>
      <part.Fields saved={settings} draft={draft} onChange={setDraft} />
      <ErrorText>{error}</ErrorText>
      <div className="row">
        <Button type="submit" variant="primary" disabled={busy}>
          {isLast ? 'Finish' : 'Next'}
        </Button>
        {step > 0 && <Button onClick={() => setStep(step - 1)}>Back</Button>}
        <Button variant="quiet" disabled={busy} onClick={() => void save({ setupDone: true })}>
          Skip the setup
        </Button>
      </div>
    </Form>
  );
}
