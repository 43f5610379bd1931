// The page of `fairground game dev`. scripts/pages.js builds it.
import '../styles/inline-fonts.css';
import '../styles/tokens.css';
import '../styles/base.css';
import { trackFocus, unlockSoundOnGesture } from '@fairground/view';
import { createRoot } from 'react-dom/client';
import { DevPage } from './dev-page.tsx';

trackFocus();
unlockSoundOnGesture();
const root = document.getElementById('root');
if (root) createRoot(root).render(<DevPage />);
