import { adminHealthSchema, type AdminHealth } from '@fairground/protocol';
import { Banner, Button, ButtonLink, Loading, toast } from '@fairground/view';
import { useEffect, useState, type ComponentType, type ReactNode } from 'react';
import { Link, useSearchParams } from 'react-router';
import tabStyles from '../ui/tabs.module.css';
import { ActionDialog } from './action-dialog.tsx';
import styles from './admin.module.css';
import { StorageWarnings } from './budgets.tsx';
import { ConfirmContext, refreshAdmin, useAdminQuery, type AdminAction } from './context.ts';
import { FullnessWarning } from './fullness.tsx';
import { Health, KeyFigures } from './health.tsx';
import { Log } from './log.tsx';
import { Names } from './names.tsx';
import { Players } from './players.tsx';
import { Rooms, Tournaments } from './rooms.tsx';
import { Scenes } from './scenes.tsx';
import { Scores } from './scores.tsx';
import { adminApi, SignIn, signOut, useAdminToken } from './sign-in.tsx';

const TABS: Record<string, ComponentType<{ health: AdminHealth }>> = {
  Rooms,
  Players,
  Names,
  Scenes,
  Scores,
  Tournaments,
  Health,
  Log,
};

function Dashboard(): ReactNode {
  const [adminAction, setAdminAction] = useState<AdminAction>();
  const { value: health, error } = useAdminQuery(
    () => adminApi().request('GET', 'admin/health', adminHealthSchema),
    'health',
    true,
  );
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
      <title>{`${title} · Back office · Fairground`}</title>
      <header className={styles.header}>
        <h1>Back office</h1>
        <Button variant="quiet" icon="restart" iconOnly="phone" onClick={refreshAdmin}>
          Refresh
        </Button>
        <ButtonLink to="/" variant="quiet" icon="play" iconOnly="phone">
          The arcade
        </ButtonLink>
        <Button variant="quiet" onClick={signOut}>
          Sign out
        </Button>
      </header>
      {error && <Banner text={error.message} />}
      {!health && !error && <Loading />}
      {health && (
        <>
          <StorageWarnings health={health} />
          <FullnessWarning fullness={health.fullness} />
          <KeyFigures health={health} />
          <nav className={`${tabStyles.tabs} ${styles.tabs}`} aria-label="Back office">
            {Object.keys(TABS).map((name) => (
              <Link key={name} to={`?tab=${name.toLowerCase()}`} aria-current={name === title}>
                {name}
              </Link>
            ))}
          </nav>
          <section className="stack" aria-label={title}>
            <Tab health={health} />
          </section>
        </>
      )}
      {adminAction && (
        <ActionDialog
          adminAction={adminAction}
          onClose={() => {
            setAdminAction(undefined);
            refreshAdmin();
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
