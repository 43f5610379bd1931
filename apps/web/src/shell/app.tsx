import type { ReactNode } from 'react';
import { BrowserRouter, Link, Outlet, Route, Routes, useLocation } from 'react-router';
import { ARCADE_URL } from '../arcade/address.ts';
import { connectionStatus } from '../arcade/connection.ts';
import { refusedCode, wantsJoinCode } from '../arcade/join-code.ts';
import { useStore } from '../arcade/store.ts';
import { accentOf } from '../games/cabinet.ts';
import { CABINETS } from '../games/index.ts';
import { HallPage } from '../hall/hall-page.tsx';
import { usePlayer } from '../player/identity.ts';
import { Deferred } from '../ui/deferred.tsx';
import { onDemand } from '../ui/on-demand.ts';
import { Toasts } from '../ui/toast.tsx';
import styles from './app.module.css';
import { hasFailedLoad } from './failed-load.ts';
import { Header } from './header.tsx';
import { NotFound } from './not-found.tsx';
import { useScrollMemory } from './use-scroll-memory.ts';

const AdminPage = onDemand(() => import('../admin/admin-page.tsx'));
const DoorPage = onDemand(() => import('./door-page.tsx'));
const PlayPage = onDemand(() => import('../play/play-page.tsx'));
const RoomPage = onDemand(() => import('../room/room-page.tsx'));
const ReplayPage = onDemand(() => import('../replay/replay-page.tsx'));
const TransferPage = onDemand(() => import('../player/transfer-page.tsx'));
const LeaderboardsPage = onDemand(() => import('../leaderboards/leaderboards-page.tsx'));
const PlayerPage = onDemand(() => import('../leaderboards/player-page.tsx'));
const TournamentsPage = onDemand(() => import('../tournaments/tournaments-page.tsx'));
const TournamentPage = onDemand(() => import('../tournaments/tournament-page.tsx'));
const Usher = onDemand(() => import('../calls/usher.tsx'));
const TvPage = onDemand(() => import('../tv/tv-page.tsx'));
const BotsPage = onDemand(() => import('../bots/bots-page.tsx'));
const ProofsPage = onDemand(() => import('../proofs/proofs-page.tsx'));

function Pages(): ReactNode {
  const { pathname } = useLocation();
  useScrollMemory();
  return (
    <Deferred key={pathname}>
      <Routes>
        <Route index element={<HallPage />} />
        <Route path="play/:game" element={<PlayPage />} />
        <Route path="rooms/:id" element={<RoomPage />} />
        <Route path="replays/:matchId" element={<ReplayPage />} />
        <Route path="transfer" element={<TransferPage />} />
        <Route path="leaderboards" element={<LeaderboardsPage />} />
        <Route path="players/:id" element={<PlayerPage />} />
        <Route path="bots" element={<BotsPage />} />
        <Route path="tournaments" element={<TournamentsPage />} />
        <Route path="tournaments/:id" element={<TournamentPage />} />
        <Route path="proofs" element={<ProofsPage />} />
        {CABINETS.flatMap((cabinet) =>
          (cabinet.routes ?? []).map(({ path, Page }) => (
            <Route
              key={path}
              path={path}
              element={
                <div style={accentOf(cabinet)}>
                  <Page cabinet={cabinet} />
                </div>
              }
            />
          )),
        )}
        <Route path="*" element={<NotFound />} />
      </Routes>
    </Deferred>
  );
}

function ConnectionNotice(): ReactNode {
  const { state, error } = useStore(connectionStatus);
  const isLoadFailing = useStore(hasFailedLoad);
  if (state === 'reconnecting') return <p>Reconnecting… {error?.message}</p>;
  if (isLoadFailing) return <p>Part of this page has not loaded. Trying again…</p>;
  return (
    state === 'refused' && error?.code !== 'invalid_token' && !wantsJoinCode(error) && <p>{error?.message}</p>
  );
}

/** A visitor with no player loads none of it. */
function Calls({ staysPut }: { staysPut?: boolean }): ReactNode {
  const playerId = usePlayer()?.id;
  return (
    <Deferred fallback={null}>
      {playerId && <Usher key={playerId} playerId={playerId} staysPut={staysPut} />}
    </Deferred>
  );
}

function Site(): ReactNode {
  return (
    <div className={styles.app}>
      <Header />
      <main className={styles.main}>
        <Calls />
        <Pages />
      </main>
      <footer className={styles.footer}>
        <p>Every match can be watched and checked.</p>
        <p>
          <Link to="/proofs">How the proofs work</Link> · <Link to="/bots">Write a bot</Link>
        </p>
      </footer>
    </div>
  );
}

function Door(): ReactNode {
  return useStore(refusedCode) !== undefined ? (
    <Deferred>
      <DoorPage />
    </Deferred>
  ) : (
    <Outlet />
  );
}

export function App(): ReactNode {
  return (
    <BrowserRouter basename={ARCADE_URL.pathname}>
      <Routes>
        <Route
          path="admin"
          element={
            <Deferred>
              <AdminPage />
              <Calls staysPut />
            </Deferred>
          }
        />
        <Route element={<Door />}>
          <Route
            path="tv"
            element={
              <Deferred>
                <TvPage />
                <Calls staysPut />
              </Deferred>
            }
          />
          <Route path="*" element={<Site />} />
        </Route>
      </Routes>
      <Toasts>
        <ConnectionNotice />
      </Toasts>
    </BrowserRouter>
  );
}
