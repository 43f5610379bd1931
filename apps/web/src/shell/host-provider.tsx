import { chosenVisibility, HostContext, onDemand, type AppHost } from '@fairground/view';
import type { ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import { findView } from '../api/catalog.ts';
import { connect, connectionStatus, openConnection } from '../api/connection.ts';
import { api, usePlayer } from '../api/identity.ts';
import { serverIsBack } from '../api/retry.ts';
import { findOrCreatePlayer, playAs, signUp } from '../api/sign-in.ts';
import { Deferred } from '../ui/deferred.tsx';

const LazyShareDialog = onDemand(async () => ({
  default: (await import('../share/share-dialog.tsx')).LinkDialog,
}));

const playerNamed: AppHost['playerNamed'] = async (name) => {
  const found = await findOrCreatePlayer(name);
  if (!found.ok) return found;
  const { player, token } = found.value;
  return {
    ok: true,
    player,
    become: () => playAs(found.value),
    async createRoom(game, settings) {
      const connection = openConnection({ token });
      const reply = await connection.create(game, {}, settings);
      connection.close();
      return reply.ok ? { ok: true, roomId: reply.room.id } : reply;
    },
  };
};

const SERVICES: Omit<AppHost, 'player' | 'navigate' | 'openRoom' | 'openNight'> = {
  Link,
  api,
  signUp,
  playerNamed,
  connect,
  connectionStatus,
  serverIsBack,
  openReplay: async (matchId) => (await import('../replays/open-replay.ts')).openOwnReplay(matchId),
  ShareDialog: (props) => (
    <Deferred fallback={null}>
      <LazyShareDialog {...props} />
    </Deferred>
  ),
};

/** Gives the games' views, and the components that they share with the app, all that they need of the app. */
export function HostProvider({ children }: { children: ReactNode }): ReactNode {
  const player = usePlayer();
  const navigate = useNavigate();
  const host: AppHost = {
    ...SERVICES,
    player,
    navigate: async (path, settings) => navigate(path, settings),
    async openRoom(game, options, { inviteOnly, quickMatch } = {}) {
      const visibility = chosenVisibility.get();
      const reply = await (quickMatch
        ? connect().quickMatch(game, { ...options }, { visibility })
        : connect().create(game, { ...options }, { visibility, inviteOnly }));
      if (reply.ok) await navigate(`/rooms/${reply.room.id}`);
      return reply;
    },
    async openNight(game, options) {
      const { createNight } = await import('../nights/create-night.ts');
      const rounds = [{ game, options: { ...options } }];
      const title = findView(game)?.party?.title;
      const reply = await createNight({ title, rounds, visibility: chosenVisibility.get(), breakSeconds: 0 });
      if (reply.ok) await navigate(`/nights/${reply.value.id}`);
      return reply;
    },
  };
  return <HostContext value={host}>{children}</HostContext>;
}
