import { adminHealthSchema, type AdminHealth, type SettingsResponse } from '@fairground/protocol';
import { Banner, Button, ButtonLink, Loading, toast } from '@fairground/view';
import { useEffect, useState, type ComponentType, type ReactNode } from 'react';
import { Link, useSearchParams } from 'react-router';
import { refreshServerValues, useServerValue } from '../api/use-server-value.ts';
import tabStyles from '../ui/tabs.module.css';
import { ActionDialog } from './action-dialog.tsx';
import styles from './admin.module.css';
import { Backups, BackupWarning } from './tabs/backups.tsx';
import { StorageWarnings } from './budgets.tsx';
import { ConfirmContext, type AdminAction } from './context.ts';
import { FullnessWarning } from './fullness.tsx';
import { Games } from './tabs/games.tsx';
import { Groups } from './tabs/groups.tsx';
import { Health, KeyFigures } from './tabs/health.tsx';
import { Log } from './tabs/log.tsx';
import { Names } from './tabs/names.tsx';
import { Players } from './tabs/players.tsx';
import { Contests, Rooms } from './tabs/rooms.tsx';
import { Scenes } from './tabs/scenes.tsx';
import { Scores } from './tabs/scores.tsx';
import { Settings } from './tabs/settings.tsx';
import { Setup } from './setup.tsx';
import { adminApi, SignIn, signOut, useAdminToken } from './sign-in.tsx';
import { useSettings } from './use-settings.ts';

const TABS: Record<string, ComponentType<{ health: AdminHealth; settings: SettingsResponse }>> = {
  Rooms,
  Players,
  Groups,
  Games,
  Names,
  Scenes,
  Scores,
  Contests,
  Settings,
  Backups,
  Health,
  Log,
};

function Dashboard(): ReactNode {
  const [adminAction, setAdminAction] = useState<AdminAction>();
  const { value: health, error } = useServerValue(
    () => adminApi().request('GET', 'admin/health', adminHealthSchema),
    'health',
    true,
  );
  const settings = useSettings();
  const isStale = error?.code === 'invalid_admin_token';
  useEffect(() => {
    if (!isStale) return;
    toast('The admin token has changed. Sign in with the new one.');
    signOut();
  }, [isStale]);

  const [address] = useSearchParams();
  const [title, Tab] = Object.entries(TABS).find(([name]) => name.toLowerCase() === address.get('tab')) ?? [
    'Rooms',
    Rooms,
  ];

  return (
    <ConfirmContext value={setAdminAction}>
      <title>{`${title} · Admin · Fairground`}</title>
      <header className={styles.header}>
        <h1>Admin</h1>
        <Button variant="quiet" icon="restart" iconOnly="phone" onClick={() => void refreshServerValues()}>
          Refresh
        </Button>
        <ButtonLink to="/" variant="quiet" icon="play" iconOnly="phone">
          The hall
        </ButtonLink>
        <Button variant="quiet" onClick={signOut}>
          Sign out
        </Button>
      </header>
      {error && <Banner text={error.message} />}
      {!(health && settings) && !error && <Loading />}
      {health && settings && (
        <>
          <StorageWarnings health={health} />
          <BackupWarning />
          <FullnessWarning fullness={health.fullness} />
          {!settings.setupDone && Tab === Rooms && <Setup settings={settings} />}
          <KeyFigures health={health} />
          <nav className={`${tabStyles.tabs} ${styles.tabs}`} aria-label="Admin">
            {Object.keys(TABS).map((name) => (
              <Link key={name} to={`?tab=${name.toLowerCase()}`} aria-current={name === title}>
                {name}
              </Link>
            ))}
          </nav>
          <section className="stack" aria-label={title}>
            <Tab health={health} settings={settings} />
          </section>
        </>
      )}
      {adminAction && (
        <ActionDialog
          adminAction={adminAction}
          onClose={() => {
            setAdminAction(undefined);
            void refreshServerValues();
          }}
        />
      )}
    </ConfirmContext>
  );
}

export default function AdminPage(): ReactNode {
  const token = useAdminToken();
  return <main className={`stack ${styles.page}`}>{token ? <Dashboard key={token} /> : <SignIn />}</main>;
}
