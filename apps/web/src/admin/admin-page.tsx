import { Api } from '@fairground/client';
import { adminHealthSchema, type AdminHealth } from '@fairground/protocol';
import { useEffect, useState, type ComponentType, type ReactNode } from 'react';
import { Link, useSearchParams } from 'react-router';
import { ARCADE_URL } from '../arcade/address.ts';
import { Button, ButtonLink } from '../ui/button.tsx';
import { Banner, Loading } from '../ui/message.tsx';
import { toast } from '../ui/toast.tsx';
import styles from './admin.module.css';
import { StorageWarnings } from './budgets.tsx';
import { DeskContext, useReading, type Order } from './desk.ts';
import { Glance, Health } from './health.tsx';
import { Log } from './log.tsx';
import { Names } from './names.tsx';
import { OrderDialog } from './order-dialog.tsx';
import { Players } from './players.tsx';
import { Rooms, Tournaments } from './rooms.tsx';
import { Scenes } from './scenes.tsx';
import { Scores } from './scores.tsx';
import { SignIn, signOut, useAdminToken } from './sign-in.tsx';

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

function Office({ token }: { token: string }): ReactNode {
  const [api] = useState(() => new Api(ARCADE_URL, token));
  const [edition, setEdition] = useState(0);
  const [order, setOrder] = useState<Order>();
  const { value: health, error } = useReading(
    () => api.request('GET', 'admin/health', adminHealthSchema),
    edition,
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
  const refresh = (): void => setEdition((before) => before + 1);
  return (
    <DeskContext value={{ api, edition, confirm: setOrder }}>
      <title>{`${title} · Back office · Fairground`}</title>
      <header className={styles.header}>
        <h1>Back office</h1>
        <Button variant="quiet" icon="restart" iconOnly="phone" onClick={refresh}>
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
          <Glance health={health} />
          <nav className={styles.tabs} aria-label="Back office">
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
      {order && (
        <OrderDialog
          order={order}
          onClose={() => {
            setOrder(undefined);
            refresh();
          }}
        />
      )}
    </DeskContext>
  );
}

export default function AdminPage(): ReactNode {
  const token = useAdminToken();
  return (
    <main className={`stack ${styles.page}`}>
      {token ? <Office key={token} token={token} /> : <SignIn />}
    </main>
  );
}
