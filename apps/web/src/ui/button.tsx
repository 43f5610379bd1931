import type { ComponentProps, ReactNode } from 'react';
import { Link } from 'react-router';
import styles from './button.module.css';
import { Icon, type IconName } from './icon.tsx';

export interface ButtonLook {
  /** `primary` is lit in the accent colour: one to a screen. */
  variant?: 'primary' | 'plain' | 'quiet';
  icon?: IconName;
  /** Where only the icon shows. The label stays for screen readers. */
  iconOnly?: 'always' | 'phone';
  children: ReactNode;
}

function dress<Props extends ButtonLook>({
  variant = 'plain',
  icon,
  iconOnly,
  children,
  ...rest
}: Props): Omit<Props, keyof ButtonLook> & { children: ReactNode } {
  return {
    ...rest,
    className: styles.button,
    'data-variant': variant,
    'data-icon-only': iconOnly,
    children: (
      <>
        {icon && <Icon name={icon} />}
        <span>{children}</span>
      </>
    ),
  };
}

export function Button(props: ButtonLook & Omit<ComponentProps<'button'>, 'className'>): ReactNode {
  return <button type="button" {...dress(props)} />;
}

export function ButtonLink(props: ButtonLook & Omit<ComponentProps<typeof Link>, 'className'>): ReactNode {
  return <Link {...dress(props)} />;
}
