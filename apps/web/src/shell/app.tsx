import { OIDC_CALLBACK_PAGE } from '@fairground/protocol';
import {
  accentOf,
  isBusy,
  onDemand,
  Toasts,
  useStore,
  type GameView,
  type PageProps,
} from '@fairground/view';
import type { ComponentType, ReactNode } from 'react';
import { BrowserRouter, Link, Route, Routes, useLocation, useParams } from 'react-router';
import { ARCADE_URL } from '../api/address.ts';
import { gameViews, installedGames } from '../api/catalog.ts';
import { connectionStatus } from '../api/connection.ts';
import { usePlayer } from '../api/identity.ts';
import { wantsJoinCode } from '../api/join-code.ts';
import { HallPage } from '../hall/hall-page.tsx';
import { Deferred } from '../ui/deferred.tsx';
import { NotFound } from '../ui/not-found.tsx';
import styles from './app.module.css';
import { hasFailedLoad } from './failed-load.ts';
import { Gate } from './gate.tsx';
import { Header } from './header.tsx';
import { serverInfo } from '../api/server-info.ts';
import { HostProvider } from './host-provider.tsx';
import { useScrollMemory } from './use-scroll-memory.ts';

const AdminPage = onDemand(() => import('../admin/admin-page.tsx'));
const SignInPage = onDemand(() => import('../sign-in/sign-in-page.tsx'));
const OidcCallbackPage = onDemand(() => import('../sign-in/oidc-callback-page.tsx'));
const AccountPage = onDemand(() => import('../account/account-page.tsx'));
const GroupsPage = onDemand(() => import('../groups/groups-page.tsx'));
const PlayPage = onDemand(() => import('../games/play-page.tsx'));
const RoomPage = onDemand(() => import('../rooms/room-page.tsx'));
const ReplayPage = onDemand(() => import('../replays/replay-page.tsx'));
const TransferPage = onDemand(() => import('../players/transfer-page.tsx'));
const LeaderboardsPage = onDemand(() => import('../leaderboards/leaderboards-page.tsx'));
const PlayerPage = onDemand(() => import('../players/player-page.tsx'));
const ContestsPage = onDemand(() => import('../organise/contests-page.tsx'));
const CodePage = onDemand(() => import('../contests/code-page.tsx'));
const NightPage = onDemand(() => import('../nights/night-page.tsx'));
const TournamentPage = onDemand(() => import('../tournaments/tournament-page.tsx'));
const ChallengePage = onDemand(() => import('../challenges/challenge-page.tsx'));
const CallNotices = onDemand(() => import('../calls/call-notices.tsx'));
const TvPage = onDemand(() => import('../tv/tv-page.tsx'));
const BotsPage = onDemand(() => import('../bots/bots-page.tsx'));
const MakePage = onDemand(() => import('../installed/make-page.tsx'));
const TryPage = onDemand(() => import('../installed/try-page.tsx'));
const ProofsPage = onDemand(() => import('../proofs/proofs-page.tsx'));

/** One of a game's own pages. */
function GamePage({ gameView, Page }: { gameView: GameView; Page: ComponentType<PageProps> }): ReactNode {
  return (
    <div style={accentOf(gameView)}>
      <Page gameView={gameView} params={useParams()} />
    </div>
  );
}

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
        <Route path="sign-in" element={<SignInPage />} />
        <Route path={OIDC_CALLBACK_PAGE} element={<OidcCallbackPage />} />
        <Route path="account" element={<AccountPage />} />
        <Route path="groups/:id?" element={<GroupsPage />} />
        <Route path="transfer" element={<TransferPage />} />
        <Route path="leaderboards" element={<LeaderboardsPage />} />
        <Route path="players/:id" element={<PlayerPage />} />
        <Route path="bots" element={<BotsPage />} />
        <Route path="make" element={<MakePage />} />
        <Route path="try/:hash" element={<TryPage />} />
        <Route path="contests" element={<ContestsPage kind="night" />} />
        <Route path="nights" element={<ContestsPage kind="night" />} />
        <Route path="go/:code?" element={<CodePage />} />
        <Route path="tournaments" element={<ContestsPage kind="tournament" />} />
        <Route path="tournaments/:id" element={<TournamentPage />} />
        <Route path="challenges" element={<ContestsPage kind="challenge" />} />
        <Route path="challenges/:id" element={<ChallengePage />} />
        <Route path="proofs" element={<ProofsPage />} />
        {gameViews().flatMap((gameView) =>
          (gameView.routes ?? []).map(({ path, Page }) => (
            <Route key={path} path={path} element={<GamePage gameView={gameView} Page={Page} />} />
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
  if (state === 'reconnecting' && isBusy(error)) return <p>The arcade is busy. Waiting for room…</p>;
  if (state === 'reconnecting') return <p>Reconnecting… {error?.message}</p>;
  if (isLoadFailing) return <p>Part of this page has not loaded. Trying again…</p>;
  // These have pages or toasts of their own.
  const isExplained = ['invalid_token', 'login_required'].includes(error?.code ?? '') || wantsJoinCode(error);
  return state === 'refused' && !isExplained && <p>{error?.message}</p>;
}

/** A visitor with no player loads none of it. */
function Calls({ neverNavigates }: { neverNavigates?: boolean }): ReactNode {
  const playerId = usePlayer()?.id;
  return (
    <Deferred fallback={null}>
      {playerId && <CallNotices key={playerId} playerId={playerId} neverNavigates={neverNavigates} />}
    </Deferred>
  );
}

function Site(): ReactNode {
  const version = useStore(serverInfo)?.version;
  return (
    <div className={styles.app}>
      <Header />
      <main className={styles.main}>
        <Calls />
        <Pages />
      </main>
      <footer className={`hint centered ${styles.footer}`}>
        <p>Fairground {version}. Every match can be watched and checked.</p>
        <p>
          <Link to="/proofs">How the proofs work</Link> · <Link to="/bots">Write a bot</Link> ·{' '}
          <Link to="/make">Make a game</Link>
        </p>
      </footer>
    </div>
  );
}

export function App(): ReactNode {
  // Pages look games up as they render, so all render again when the games change.
  useStore(installedGames);
  return (
    <BrowserRouter basename={ARCADE_URL.pathname}>
      <HostProvider>
        <Routes>
          <Route
            path="admin"
            element={
              <Deferred>
                <AdminPage />
                <Calls neverNavigates />
              </Deferred>
            }
          />
          <Route element={<Gate />}>
            <Route
              path="tv"
              element={
                <Deferred>
                  <TvPage />
                  <Calls neverNavigates />
                </Deferred>
              }
            />
            <Route
              path="nights/:id"
              element={
                <Deferred>
                  <NightPage />
                  <Calls neverNavigates />
                </Deferred>
              }
            />
            <Route path="*" element={<Site />} />
          </Route>
        </Routes>
        <Toasts>
          <ConnectionNotice />
        </Toasts>
      </HostProvider>
    </BrowserRouter>
  );
}
