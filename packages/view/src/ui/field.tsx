import { useId, type ComponentProps, type ReactNode, type SyntheticEvent } from 'react';
import { BUSY_TEXT } from '../common/errors.ts';
import styles from './field.module.css';

type FormProps = Omit<ComponentProps<'form'>, 'onSubmit'> & { onSubmit?: () => void };

/** A form that the page handles, and the browser does not send. */
export function Form({ onSubmit, ...form }: FormProps): ReactNode {
  const submit = (event: SyntheticEvent): void => {
    event.preventDefault();
    onSubmit?.();
  };
  return <form {...form} onSubmit={submit} />;
}

/** A busy arcade is nobody's mistake, so that is not said in red. */
export function ErrorText({ id, children }: { id?: string; children: ReactNode }): ReactNode {
  if (!children) return null;
  return (
    <p id={id} role="alert" className={children === BUSY_TEXT ? styles.busy : styles.error}>
      {children}
    </p>
  );
}

interface FieldProps extends Omit<ComponentProps<'input'>, 'onChange'> {
  label: string;
  onChange?: (text: string) => void;
  hint?: ReactNode;
  error?: string;
  /** Stands beside the input, such as its button. */
  children?: ReactNode;
}

export function Field({ label, hint, error, onChange, children, ...input }: FieldProps): ReactNode {
  const id = useId();
  return (
    <div className={styles.field}>
      <label htmlFor={id}>{label}</label>
      <div className={styles.line}>
        <input
          id={id}
          autoComplete="off"
          spellCheck={false}
          aria-invalid={!!error && error !== BUSY_TEXT}
          aria-describedby={error || hint ? `${id}-note` : undefined}
          onChange={(event) => onChange?.(event.target.value)}
          {...input}
        />
        {children}
      </div>
      <ErrorText id={`${id}-note`}>{error}</ErrorText>
      {hint && !error && (
        <p id={`${id}-note`} className="hint">
          {hint}
        </p>
      )}
    </div>
  );
}

interface SwitchProps {
  label: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
}

export function Switch({ label, checked, onChange }: SwitchProps): ReactNode {
  return (
    <label className={styles.switch}>
      <input
        type="checkbox"
        role="switch"
        checked={checked}
        onChange={(event) => onChange(event.target.checked)}
      />
      {label}
    </label>
  );
}

interface ChoiceProps<Value> {
  label: string;
  options: readonly Value[];
  /** What each option is called, if not by its value. */
  titleOf?: (value: Value) => string;
  value: Value;
  onChange: (value: Value) => void;
}

/** `arcade` gets a capital, and `macOS` does not. */
function capitalised(value: string | number): string {
  return String(value).replace(/^[a-z](?=[a-z]*$)/, (letter) => letter.toUpperCase());
}

/** One of a few short values, side by side. */
export function Choice<Value extends string | number>(props: ChoiceProps<Value>): ReactNode {
  const id = useId();
  return (
    <div role="radiogroup" aria-labelledby={id} className={`row ${styles.choice}`}>
      <span id={id}>{props.label}</span>
      {props.options.map((option) => (
        <label key={option} className="option">
          <input
            type="radio"
            name={id}
            checked={option === props.value}
            onChange={() => props.onChange(option)}
          />
          {(props.titleOf ?? capitalised)(option)}
        </label>
      ))}
    </div>
  );
}
