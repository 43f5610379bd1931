import './jitless.ts';
import '@fontsource-variable/outfit/index.css';
import '@fontsource/bungee/index.css';
import './styles/tokens.css';
import './styles/base.css';
import { createRoot } from 'react-dom/client';
import { takeJoinCodeFromAddress } from './arcade/join-code.ts';
import { App } from './shell/app.tsx';
import { recoverFromFailedLoads } from './shell/failed-load.ts';
import { keepCurrent } from './shell/keep-current.ts';
import { supportTranslation } from './shell/translation.ts';
import { announceUpgrade } from './shell/upgrade.ts';

takeJoinCodeFromAddress();
addEventListener('hashchange', takeJoinCodeFromAddress);
announceUpgrade();
recoverFromFailedLoads();
keepCurrent();

const root = document.getElementById('root');
if (root) {
  supportTranslation(root);
  createRoot(root).render(<App />);
}
