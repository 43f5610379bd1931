// A bare frame for trying the message box with any text. The test bundles it.
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { MessageBox } from '../../../packages/games/dragon/view/message-box.tsx';

const root = createRoot(document.body.appendChild(document.createElement('main')));

Object.assign(window, {
  showMessage: (text: string) =>
    flushSync(() =>
      root.render(
        <div style={{ position: 'fixed', inset: 0, containerType: 'size' }}>
          <MessageBox text={text} side="right" onExpire={() => flushSync(() => root.render(null))} />
        </div>,
      ),
    ),
});
