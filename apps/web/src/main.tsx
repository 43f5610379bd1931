import './jitless.ts';
import '@fontsource-variable/outfit/index.css';
import '@fontsource/bungee/index.css';
import './styles/tokens.css';
import './styles/base.css';
import { CATALOG } from '@fairground/games/catalog.ts';
import { GAME_VIEWS } from '@fairground/games/views.ts';
import { trackFocus, unlockSoundOnGesture } from '@fairground/view';
import { createRoot } from 'react-dom/client';
import { setBuiltInGames } from './api/catalog.ts';
import { takeScreenKeyFromAddress } from './api/identity.ts';
import { takeJoinCodeFromAddress } from './api/join-code.ts';
import { followDefaultPlayer } from './api/session-cookie.ts';
import { forgetEndedSessions } from './api/sign-in.ts';
import { followSignOuts } from './api/sign-out.ts';
import { announceUpgrade } from './api/upgrade.ts';
import { App } from './shell/app.tsx';
import { recoverFromFailedLoads } from './shell/failed-load.ts';
import { followInstalledGames } from './shell/installed-games.ts';
import { keepCurrent } from './shell/keep-current.ts';
import { supportTranslation } from './shell/translation.ts';

setBuiltInGames(CATALOG, GAME_VIEWS);
trackFocus();
unlockSoundOnGesture();
takeJoinCodeFromAddress();
addEventListener('hashchange', takeJoinCodeFromAddress);
takeScreenKeyFromAddress();
addEventListener('hashchange', () => takeScreenKeyFromAddress() && location.reload());
followDefaultPlayer();
followSignOuts();
forgetEndedSessions();
announceUpgrade();
recoverFromFailedLoads();
keepCurrent();
followInstalledGames();

const root = document.getElementById('root');
if (root) {
  supportTranslation(root);
  createRoot(root).render(<App />);
}
