import { RulesError } from '@fairground/engine';
import type { Script } from '../package-file.ts';

const FORBIDDEN: [use: RegExp, advice: string][] = [
  [
    /\b(localStorage|sessionStorage|indexedDB|document\.cookie)\b/,
    'A view has no storage. Keep what must last in the state, and the rest in useState.',
  ],
  [
    /\b(XMLHttpRequest|WebSocket|EventSource|RTCPeerConnection|sendBeacon|(window|self|globalThis)\.fetch)\b|(?<![.\w])fetch\(/,
    "A view cannot use the network or the arcade's API. Import pictures from your folder, and act with controls.act.",
  ],
  [
    /\b(window|top|parent|self|document)\.location\b|(?<![.\w])location\.(href|assign|replace|reload)\b|\bwindow\.open\(/,
    'A view cannot navigate the page, or open another.',
  ],
];

/** Tells an author early of what the frame would block. It is the frame that keeps players safe, and not this. */
export function checkView({ code, origins }: Script): void {
  for (const [use, advice] of FORBIDDEN) {
    const found = use.exec(code);
    if (!found) continue;
    const place = origins[code.slice(0, found.index).split('\n').length];
    throw new RulesError(`${place ? `${place}: ` : ''}The view uses ${found[0].replace('(', '')}. ${advice}`);
  }
}
