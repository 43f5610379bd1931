import { LIMITS, PACKAGE_TYPE, refuse, type Reply } from '@fairground/protocol';
import { Button, ErrorText, Loading, useRequest } from '@fairground/view';
import { useRef, type ReactNode } from 'react';

/** A package may wait for others to be checked first. */
export const CHECK_WAIT_MS = 180_000;

async function sendFile(file: File, send: (bytes: Blob) => Promise<Reply>): Promise<Reply> {
  if (file.size > LIMITS.packageBytes) return refuse('too_large', 'A package can be up to 1 MB.');
  const bytes = await file.arrayBuffer().catch(() => undefined);
  return bytes
    ? send(new Blob([bytes], { type: PACKAGE_TYPE }))
    : refuse('invalid_file', 'That file could not be read.');
}

/** A button that asks for `.fgame` files, and sends them one after another until one is refused. */
export function PackagePicker({
  label,
  send,
}: {
  label: string;
  send: (bytes: Blob) => Promise<Reply>;
}): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  const { run, busy, error } = useRequest();
  const sendAll = async (files: File[]): Promise<Reply> => {
    for (const file of files) {
      const reply = await sendFile(file, send);
      if (!reply.ok)
        return { ok: false, error: { ...reply.error, message: `${file.name}: ${reply.error.message}` } };
    }
    return { ok: true };
  };
  return (
    <>
      <div className="row">
        <Button variant="primary" disabled={busy} onClick={() => picker.current?.click()}>
          {label}
        </Button>
        {busy && <Loading>Checking the game</Loading>}
      </div>
      <ErrorText>{error}</ErrorText>
      <input
        ref={picker}
        type="file"
        hidden
        multiple
        accept=".fgame"
        onChange={({ target }) =>
          void run(() => sendAll([...(target.files ?? [])])).finally(() => (target.value = ''))
        }
      />
    </>
  );
}
