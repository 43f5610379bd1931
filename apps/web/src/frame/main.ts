// The script of the page in which an installed game's view runs. scripts/pages.js builds it into one file.
import '../jitless.ts';
import '../styles/inline-fonts.css';
import '../styles/tokens.css';
import '../styles/base.css';
import './frame.css';
import { runFrame } from '@fairground/view/frame';

const root = document.getElementById('root');
if (root) runFrame(root);
