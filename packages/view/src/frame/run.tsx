// Runs inside the sandboxed frame: it takes a view's script from the page, and renders that view.
import { FRAME_GLOBAL, type PackageView, type Reply } from '@fairground/protocol';
import * as react from 'react';
import { createRoot } from 'react-dom/client';
import * as jsx from 'react/jsx-runtime';
import { MonitorContext } from '../common/monitor-mode.ts';
import * as view from '../public-api.ts';
import type { PageMessage } from './messages.ts';
import { linkToPage, tellPage } from './page-link.ts';
import { RelayedSource } from './relayed-source.ts';
import type { ViewProps } from './view-props.ts';

/** What a view's script imports, and where it leaves its component. */
const shared: { react: object; jsx: object; view: object; View?: react.ComponentType<ViewProps> } = {
  react,
  jsx,
  view,
};

function report(error: unknown): void {
  const { message, stack = '' } = error instanceof Error ? error : new Error(String(error));
  tellPage({ type: 'error', message, stack });
}

function addInline(tag: 'script' | 'style', text: string): void {
  document.head.append(Object.assign(document.createElement(tag), { textContent: text }));
}

function follow(port: MessagePort, element: HTMLElement, View: react.ComponentType<ViewProps>): void {
  const root = createRoot(element, { onUncaughtError: report });
  const replies = new Map<number, (reply: Reply) => void>();
  let [opened, actions] = [0, 0];
  let source: RelayedSource | undefined;
  let controls: ViewProps['controls'];
  let monitor: react.ContextType<typeof MonitorContext>;

  const act: NonNullable<ViewProps['controls']>['act'] = (action) =>
    new Promise((resolve) => {
      replies.set(++actions, resolve);
      tellPage({ type: 'act', id: actions, action });
    });

  port.onmessage = ({ data }: MessageEvent<PageMessage>) => {
    if (data.type === 'snapshot') return source?.receive(data.snapshot);
    if (data.type === 'clock') return source?.setClock(data);
    if (data.type === 'reply') {
      replies.get(data.id)?.(data.reply);
      return void replies.delete(data.id);
    }
    if (data.type === 'open')
      [source, opened] = [new RelayedSource(data.snapshot, data.isReplay), opened + 1];
    else {
      const { seat, accent, height, fills } = data;
      if (seat !== controls?.seat) controls = seat === undefined ? undefined : { seat, act };
      monitor = data.monitor;
      const { style, classList } = document.documentElement;
      style.setProperty('--accent', accent);
      style.setProperty('--room-height', `${height}px`);
      classList.toggle('fills', fills);
    }
    if (source)
      root.render(
        <MonitorContext value={monitor}>
          <View key={opened} source={source} controls={controls} />
        </MonitorContext>,
      );
  };
  new ResizeObserver(() => tellPage({ type: 'height', pixels: element.offsetHeight })).observe(element);
}

export function runFrame(element: HTMLElement): void {
  Object.assign(window, { [FRAME_GLOBAL]: shared });
  addEventListener('error', ({ error, message }) => report(error ?? message));
  addEventListener('unhandledrejection', ({ reason }) => report(reason));
  addEventListener('securitypolicyviolation', ({ blockedURI }) =>
    report(`A view can load and send nothing, so ${blockedURI || 'a request'} was blocked.`),
  );
  const start = ({ data, ports: [port], source }: MessageEvent<PackageView>): void => {
    if (source !== parent || !port) return;
    removeEventListener('message', start);
    linkToPage(port);
    addInline('style', data.styles);
    addInline('script', `${data.script}\n//# sourceURL=view.js`);
    if (shared.View) follow(port, element, shared.View);
  };
  addEventListener('message', start);
}
