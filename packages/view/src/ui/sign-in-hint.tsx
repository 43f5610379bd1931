import type { ReactNode } from 'react';
import { Link } from './button.tsx';

/** Goes under a field that asks a visitor for a name. */
export function SignInHint(): ReactNode {
  return (
    <>
      Others will see it. Have a login? <Link to="/sign-in">Use it</Link>
    </>
  );
}
