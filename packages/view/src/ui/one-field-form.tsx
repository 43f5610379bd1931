import type { Reply } from '@fairground/protocol';
import { useState, type ReactNode } from 'react';
import { useRequest } from '../common/use-request.ts';
import { Button, type ButtonLook } from './button.tsx';
import { Field, Form } from './field.tsx';

interface OneFieldFormProps {
  label: string;
  /** The button's text. */
  action: string;
  hint?: ReactNode;
  initial?: string;
  variant?: ButtonLook['variant'];
  autoFocus?: boolean;
  submit: (text: string) => Promise<Reply>;
  onDone?: () => void;
}

/** Asks for one line of text, and keeps it if it is refused. */
export function OneFieldForm(props: OneFieldFormProps): ReactNode {
  const { action, initial = '', variant = 'primary', submit, onDone, ...field } = props;
  const [text, setText] = useState(initial);
  const { run, busy, error } = useRequest();
  return (
    <Form onSubmit={() => void run(() => submit(text)).then((reply) => reply.ok && onDone?.())}>
      <Field {...field} error={error} value={text} onChange={setText}>
        <Button type="submit" variant={variant} disabled={busy}>
          {action}
        </Button>
      </Field>
    </Form>
  );
}
