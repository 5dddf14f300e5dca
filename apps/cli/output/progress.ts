const BAR = 24;
const CLEAR_LINE = '\r\x1b[K';

export type Report = (share: number, detail?: string) => void;

/** Shows a bar while the work lasts, if standard error is a terminal. */
export async function withProgress<Result>(
  title: string,
  work: (report: Report) => Promise<Result>,
): Promise<Result> {
  const { stderr } = process;
  if (!stderr.isTTY || process.env.TERM === 'dumb') return work(() => undefined);
  let shown = '';
  const report: Report = (share, detail = '') => {
    const done = Math.min(1, Math.max(0, share || 0));
    const bar = '█'.repeat(Math.floor(done * BAR)).padEnd(BAR, '░');
    // A line that wraps cannot be taken back.
    const line = `${title} ${bar} ${Math.floor(done * 100)}% ${detail}`.slice(0, (stderr.columns || 80) - 1);
    if (line !== shown) stderr.write(CLEAR_LINE + (shown = line));
  };
  report(0);
  try {
    return await work(report);
  } finally {
    if (shown) stderr.write(CLEAR_LINE);
  }
}
