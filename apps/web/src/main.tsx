import './jitless.ts';
import '@fontsource-variable/outfit/index.css';
import '@fontsource/bungee/index.css';
import './styles/tokens.css';
import './styles/base.css';
import { createRoot } from 'react-dom/client';
import { takeJoinCodeFromAddress } from './arcade/join-code.ts';
import { askServer } from './arcade/server-info.ts';
import { refreshPlayer } from './player/identity.ts';
import { App } from './shell/app.tsx';
import { watchForUpgrades } from './shell/upgrade.ts';

takeJoinCodeFromAddress();
watchForUpgrades();
void askServer();
void refreshPlayer();

const root = document.getElementById('root');
if (root) createRoot(root).render(<App />);
