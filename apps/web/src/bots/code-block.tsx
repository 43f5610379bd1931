import { Button, ButtonLink, ErrorText, Loading, type ButtonLook } from '@fairground/view';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { ARCADE_URL } from '../api/address.ts';
import { serverIsBack } from '../api/retry.ts';
import { copyFrom, NOT_COPIED } from '../ui/copy.ts';
import styles from './bots-page.module.css';

interface CodeBlockProps extends Pick<ButtonLook, 'variant'> {
  label: string;
  text: string;
  /** A command wraps, and source code scrolls. */
  kind: 'command' | 'code';
  /** What the Copy button calls it, if not by its kind. */
  noun?: string;
  /** A part of a command that is copied, but covered on the screen. */
  secret?: string;
  /** Stands before the Copy button. */
  children?: ReactNode;
}

export function CodeBlock({
  label,
  text,
  kind,
  noun = kind,
  variant,
  secret,
  children,
}: CodeBlockProps): ReactNode {
  const block = useRef<HTMLPreElement>(null);
  const [attempt, setAttempt] = useState<{ text: string; copied: boolean }>();
  const copied = attempt?.text === text ? attempt.copied : undefined;
  const covered = secret?.split(' ');
  const copy = async (): Promise<void> => {
    if (block.current) setAttempt({ text, copied: await copyFrom(block.current) });
  };
  return (
    <div className={`stack ${styles.block}`}>
      <pre ref={block} data-kind={kind} role="region" aria-label={label} tabIndex={0}>
        {kind === 'code'
          ? text
          : text.split(/( )/).map((word, index) =>
              word === ' ' ? (
                word
              ) : (
                <span key={index} data-covered={covered?.includes(word)}>
                  {word}
                </span>
              ),
            )}
      </pre>
      <div className="row">
        {children}
        <Button variant={variant} aria-live="polite" onClick={() => void copy()}>
          {copied ? 'Copied' : `Copy the ${noun}`}
        </Button>
      </div>
      <ErrorText>{copied === false && NOT_COPIED}</ErrorText>
    </div>
  );
}

export function Download({ file }: { file: string }): ReactNode {
  return (
    <ButtonLink reloadDocument to={`/downloads/${file}`} download={file} icon="download">
      Download <bdi>{file}</bdi>
    </ButtonLink>
  );
}

/** Shows the very file that is downloaded. Give it a `key` for each file. */
export function Source({ file }: { file: string }): ReactNode {
  const [text, setText] = useState<string | null>();
  useEffect(() => {
    if (text === null) void serverIsBack().then(() => setText(undefined));
    if (text !== undefined) return;
    void fetch(new URL(`downloads/${file}`, ARCADE_URL))
      .then((response) => (response.ok ? response.text() : null))
      .catch(() => null)
      .then(setText);
  }, [file, text]);
  if (text === undefined) return <Loading />;
  if (text === null) return <ErrorText>The server did not send {file}. Trying again…</ErrorText>;
  return (
    <CodeBlock label={file} text={text} kind="code">
      <Download file={file} />
    </CodeBlock>
  );
}
