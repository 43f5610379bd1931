const QUIT = /^(q|quit|exit|close)$/i;

/** Whether an answer asks to stop. The end of input does too. */
export function isQuit(answer: string | undefined): boolean {
  return answer === undefined || QUIT.test(answer);
}
