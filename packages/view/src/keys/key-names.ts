type KeyPress = Pick<KeyboardEvent, 'key' | 'code' | 'shiftKey'>;

const US_SIGNS: Partial<Record<string, string>> = {
  Comma: ',',
  Period: '.',
  Minus: '-',
  Equal: '=',
  Slash: '/',
};

/** What the same key types on a US keyboard, where the layout in use could not otherwise type that. */
function usName({ key, code, shiftKey }: KeyPress): string | undefined {
  // It opens the help, and must do nothing else.
  if (key === '?') return undefined;
  // AZERTY and Czech keyboards have their digits under Shift.
  if (code.startsWith('Digit')) return shiftKey ? undefined : code.slice(-1);
  // The Q of an AZERTY keyboard steers left, so the key that it swapped places with stands in for it.
  if (code === 'KeyQ' && key.toLowerCase() === 'a') return 'q';
  // An input method reports `Process`, and not a character.
  if (/^\p{Script=Latin}/u.test(key) && key !== 'Process') return undefined;
  // A sign stands for itself, but Greek and Hebrew keyboards have one in the place of Q.
  if (/^[ -~]$/.test(key) && code !== 'KeyQ') return undefined;
  if (code.startsWith('Key')) return code.slice(-1).toLowerCase();
  return code === 'Slash' && shiftKey ? '?' : US_SIGNS[code];
}

/** The shortcuts that a key press can stand for, in lower case, and the likeliest first. */
export function keyNames(press: KeyPress): string[] {
  const standIn = usName(press);
  // The lower case of the Turkish İ is two characters.
  const typed = press.key === 'İ' ? 'i' : press.key.toLowerCase();
  return standIn === undefined ? [typed] : [typed, standIn];
}
