import type { ComponentProps, ReactNode } from 'react';
import { useAppHost, type LinkProps } from '../common/host.ts';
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

function withLook<Props extends ButtonLook>({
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
  return <button type="button" {...withLook(props)} />;
}

interface IconButtonProps extends Omit<ComponentProps<typeof Button>, 'children'> {
  label: string;
  /** The key that does the same. */
  shortcut?: string;
}

/** Its label is a tooltip, and is there for screen readers. */
export function IconButton({ label, shortcut, ...button }: IconButtonProps): ReactNode {
  return (
    <Button variant="quiet" iconOnly="always" title={shortcut ? `${label} (${shortcut})` : label} {...button}>
      {label}
    </Button>
  );
}

/** A link to a page of the arcade. */
export function Link(props: LinkProps): ReactNode {
  const host = useAppHost();
  return <host.Link {...props} />;
}

export function ButtonLink(props: ButtonLook & Omit<LinkProps, 'className'>): ReactNode {
  return <Link {...withLook(props)} />;
}
