import { parseOrRefuse } from 'fairground/game';
import { Button, Field, Form, isForSomethingElse } from 'fairground/view';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { guessSchema, parseWholeNumber, PRIZES } from '../spec.ts';

interface GuessFormProps {
  autoFocus: boolean;
  onGuess: (number: number) => void;
  onClose: () => void;
}

/** Option 2's question. Nothing is paid for until the whole answer is in. */
export function GuessForm({ autoFocus, onGuess, onClose }: GuessFormProps): ReactNode {
  const [text, setText] = useState('');
  const [error, setError] = useState<string>();
  const input = useRef<HTMLInputElement>(null);
  // A number that is typed after a click elsewhere still lands here.
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => {
      if (/^[\d.,+-]$/.test(event.key) && !isForSomethingElse(event)) input.current?.focus();
    };
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, []);
  const submit = (): void => {
    const number = parseOrRefuse(guessSchema, parseWholeNumber(text.trim()), 'invalid_action');
    setText('');
    setError(number.ok ? undefined : `${number.error.message} Nothing was charged.`);
    if (number.ok) onGuess(number.value);
  };
  return (
    <Form onSubmit={submit} onKeyDown={(event) => event.key === 'Escape' && onClose()}>
      <Field
        ref={input}
        label={`Your guess, from 1 to ${PRIZES.length}`}
        inputMode="numeric"
        autoFocus={autoFocus}
        error={error}
        value={text}
        onChange={setText}
      >
        <Button type="submit">Guess</Button>
      </Field>
    </Form>
  );
}
