/** A server's /metrics, as text and by each series' name with its labels. */
export async function readMetrics(url: string) {
  const text = await (await fetch(`${url}metrics`)).text();
  const series = [...text.matchAll(/^([^#\s].*) (\S+)$/gm)].map(([, name, value]) => [name, Number(value)]);
  return { text, values: Object.fromEntries(series) };
}
