import { FRAME_PAGE, type PackageView } from '@fairground/protocol';
import { MonitorContext, type ViewProps } from '@fairground/view';
import { use, useEffect, useRef, useState, type ReactNode } from 'react';
import { FrameLink, type ViewError } from './frame-link.ts';
import styles from './installed.module.css';

/** What the page's header and the game's title take of the window, in pixels, and the least that a view is told it has. */
const ROOM = { above: 170, least: 320, onMonitor: 600 };

const NAVIGATED = { message: 'The view tried to go to another page, so it was closed.', stack: '' };

interface ViewFrameProps extends ViewProps {
  title: string;
  accent: string;
  code: PackageView;
  /** The frame's page itself, where no server has it. */
  page?: string;
  /** The frame fills its parent, and takes no input. Otherwise it is as high as its view. */
  fills: boolean;
  /** Another frame on the page plays the same match's sounds. */
  isSilent?: boolean;
  onError: (error: ViewError) => void;
}

/** An installed game's view, in a frame that can reach nothing of the page's. For other `code`, give it another key. */
export function ViewFrame(props: ViewFrameProps): ReactNode {
  const { source, controls, title, accent, code, fills, isSilent = false, onError } = props;
  const frame = useRef<HTMLIFrameElement>(null);
  const [link, setLink] = useState<FrameLink | 'closed'>();
  const [height, setHeight] = useState(0);
  const monitor = use(MonitorContext);
  const open = link === 'closed' ? undefined : link;

  useEffect(() => {
    const element = frame.current;
    if (!open || !element) return undefined;
    open.setControls(controls);
    const sendLook = (): void => {
      const scale = element.getBoundingClientRect().width / (element.offsetWidth || 1);
      const room = monitor ? ROOM.onMonitor : Math.max(ROOM.least, innerHeight - ROOM.above);
      open.send({
        type: 'look',
        seat: controls?.seat,
        accent,
        height: room,
        fills,
        monitor: monitor && { ...monitor, scale },
      });
    };
    sendLook();
    addEventListener('resize', sendLook);
    return () => removeEventListener('resize', sendLook);
  }, [open, controls, accent, fills, monitor]);
  useEffect(() => open?.follow(source), [open, source]);
  useEffect(() => () => open?.close(), [open]);

  // No policy can keep a frame from replacing its own page, but a second load gives that away.
  const onLoad = (): void => {
    const inner = frame.current?.contentWindow;
    if (link) onError(NAVIGATED);
    setLink(
      link || !inner ? 'closed' : new FrameLink(inner, code, { isSilent, onHeight: setHeight, onError }),
    );
  };
  if (link === 'closed') return null;
  return (
    <iframe
      ref={frame}
      className={styles.frame}
      title={title}
      src={props.page ? undefined : FRAME_PAGE}
      srcDoc={props.page}
      sandbox="allow-scripts"
      referrerPolicy="no-referrer"
      inert={fills}
      style={fills ? undefined : { height }}
      onLoad={onLoad}
    />
  );
}
