import { useId, type ComponentProps, type ReactNode } from 'react';
import styles from './text-area.module.css';

interface TextAreaProps extends Omit<ComponentProps<'textarea'>, 'onChange'> {
  label: string;
  hint: ReactNode;
  onChange: (text: string) => void;
}

export function TextArea({ label, hint, onChange, ...area }: TextAreaProps): ReactNode {
  const id = useId();
  return (
    <div className={styles.field}>
      <label htmlFor={id}>{label}</label>
      <textarea
        id={id}
        aria-describedby={`${id}-hint`}
        onChange={(event) => onChange(event.target.value)}
        {...area}
      />
      <p id={`${id}-hint`} className="hint">
        {hint}
      </p>
    </div>
  );
}
