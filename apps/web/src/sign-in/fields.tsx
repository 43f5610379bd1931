import { Button, Field, Switch } from '@fairground/view';
import { useState, type ComponentProps, type ReactNode } from 'react';

type FieldProps = ComponentProps<typeof Field>;

/** A phone must not capitalise or correct either. */
const AS_TYPED = { autoCapitalize: 'none', autoCorrect: 'off', required: true };

export function UsernameField(props: Omit<FieldProps, 'label'>): ReactNode {
  return <Field label="Username" name="username" autoComplete="username" {...AS_TYPED} {...props} />;
}

export function PasswordField(props: FieldProps): ReactNode {
  const [isShown, setShown] = useState(false);
  return (
    <Field type={isShown ? 'text' : 'password'} autoComplete="current-password" {...AS_TYPED} {...props}>
      <Button
        variant="quiet"
        icon="eye"
        iconOnly="always"
        aria-pressed={isShown}
        onClick={() => setShown(!isShown)}
      >
        Show what is typed
      </Button>
    </Field>
  );
}

export function StaySwitch(props: { checked: boolean; onChange: (checked: boolean) => void }): ReactNode {
  return (
    <div>
      <Switch label="Stay signed in" {...props} />
      <p className="hint">
        {props.checked
          ? 'Whoever opens the arcade in this browser will be you, until you sign out.'
          : 'You are signed in on this tab only. That is right for a shared computer.'}
      </p>
    </div>
  );
}
