import { FullScreenButton, IconButton, toggleFullScreen, useShortcuts } from '@fairground/view';
import { useRef, useState, type CSSProperties, type ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { SoundSwitch } from '../ui/sound-switch.tsx';
import { useWakeLock } from '../ui/use-wake-lock.ts';
import styles from './screen-page.module.css';
import { Screen } from './screen.tsx';

const TOOLS_MS = 3000;

interface ScreenPageProps {
  title: string;
  style?: CSSProperties;
  /** While a match is on, the tools hide the field, so they show only while they are being used. */
  isInPlay: boolean;
  tools?: ReactNode;
  children: ReactNode;
}

/** A page that is all `Screen`, with a row of tools along its foot. */
export function ScreenPage({ title, style, isInPlay, tools, children }: ScreenPageProps): ReactNode {
  const navigate = useNavigate();
  const fullScreen = (): void => toggleFullScreen(document.documentElement);
  useShortcuts(document.fullscreenEnabled && !isInPlay ? { f: fullScreen } : {});
  useWakeLock();
  const [isUsed, setUsed] = useState(false);
  const hiding = useRef<number>(undefined);
  const show = (): void => {
    setUsed(true);
    clearTimeout(hiding.current);
    hiding.current = window.setTimeout(() => setUsed(false), TOOLS_MS);
  };
  return (
    <main className={styles.page} style={style} data-in-play={isInPlay}>
      <title>{`${title} · Fairground`}</title>
      <h1 className="visually-hidden">{title}</h1>
      <Screen>{children}</Screen>
      <div
        className={`row ${styles.tools}`}
        data-used={isUsed}
        onPointerMove={show}
        onPointerDown={show}
        onKeyUp={show}
      >
        {tools}
        <SoundSwitch iconOnly="always" />
        <FullScreenButton onClick={fullScreen} />
        <IconButton icon="close" label="Back to the hall" onClick={() => void navigate('/')} />
      </div>
    </main>
  );
}
