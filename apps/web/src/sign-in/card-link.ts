// A card's QR code holds its login in the fragment, which a browser sends to no server.

interface CardLogin {
  username: string;
  password: string;
}

/** With no leading slash. */
export function cardPath({ username, password }: CardLogin): string {
  return `sign-in#${new URLSearchParams({ username, password }).toString()}`;
}

export function loginIn(hash: string): CardLogin {
  const fields = new URLSearchParams(hash.slice(1));
  return { username: fields.get('username') ?? '', password: fields.get('password') ?? '' };
}
